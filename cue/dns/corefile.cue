package dns

import (
	"regexp"
	"strings"
)

// Corefile reads a user's CoreDNS configuration. Give it inputs under any name.
Corefile: [_]: {
	text: string

	// Whether text is a whole file, and not the inside of one server block.
	whole: bool

	// Whether its quotes and braces pair up. If not, it has no blocks.
	wellFormed: unquoted !~ #"(^|\s)""# && plain =~ [if whole {"^(?:\(_serverBlock))+[^{}]*$"}, "^\(_inside)$"][0]

	// The server blocks and snippets.
	blocks: [
		if wellFormed if whole for match in regexp.FindAllSubmatch(_serverBlock, plain, -1) {
			zones: strings.Fields(match[1])
			plugins: (_plugins & {run: body: match[2]}).run.list
		},
		if wellFormed if !whole {
			zones: ["."]
			plugins: (_plugins & {run: body: plain}).run.list
		},
	]

	// A brace counts only as a word of its own, outside quotes and comments.
	let uncommented = regexp.ReplaceAll(#"((?:^|\s)\#(_quoted))|#.*"#, text, "$1")
	let unquoted = regexp.ReplaceAll(#"(^|\s)\#(_quoted)"#, uncommented, "${1}\(Unknown)")
	let plain = regexp.ReplaceAllLiteral(#"\S+[{}]\S*|[{}]\S+"#, unquoted, Unknown)
}

// Unknown stands for a word that is quoted, or holds a placeholder such as {$VARIABLE}.
Unknown: "…"

_quoted:      #""(?s:\\.|[^"\\])*""#
_options:     #"(?:[^{}]|\{[^{}]*\})*"#
_inside:      #"(?:[^{}]|\{\#(_options)\})*"#
_serverBlock: #"([^{}]*)\{(\#(_inside))\}"#
_directive:   #"([^\s{}]+)([^{}\n]*)(?:\{(\#(_options))\})?"#

_plugins: [_]: {
	body: string

	list: [if body =~ _directive for match in regexp.FindAllSubmatch(_directive, body, -1) {
		name: match[1]
		args: strings.Fields(match[2])

		let lines = [if match[3] =~ _directive for line in regexp.FindAllSubmatch(_directive, match[3], -1) {line}]
		options: [for line in lines {line[1]}]

		// What follows each of the options.
		values: [for line in lines {strings.TrimSpace(line[2])}]
	}]
}

// Block writes a server block or a plugin's options. Give it inputs under any name.
Block: [_]: {
	head: string

	// Each may hold several lines.
	lines: [...string]

	text: "\(head) {\n\(regexp.ReplaceAll("(?m)^(.)", strings.Join(lines, "\n"), "    $1"))\n}"
}

// Matches a Corefile that CoreDNS reads again when it changes.
Reloading: #"(?m)^\s*reload\b"#
