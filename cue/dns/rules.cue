package dns

import (
	"list"
	"regexp"
	"strings"
)

// CorefileRules finds what CoreDNS would refuse in a user's configuration. Give
// it inputs under any name, and embed the rules of that.
CorefileRules: [_]: {
	// The parameter's name, and what Corefile made of it.
	parameter: string
	file:      _

	// The image in words, the version of the CoreDNS in it, and its part of Plugins.
	image:   string
	version: int
	plugins: _

	// As in ServerRules.
	own: [...string]

	// Whether a patch may have added files beside the Corefile.
	patched: bool

	let ownRanges = own
	let broken = {when: true, code: "invalid-config", blame: [parameter]}

	rules: {
		malformed: {
			when: !file.wellFormed
			code: [if file.whole {"invalid-config"}, "invalid-value"][0]
			blame: [parameter]
			message: [
				if file.whole {"\(parameter) must be server blocks such as .:53 { ... }, whose braces and quotes pair up"},
				"the braces or quotes of \(parameter) do not pair up",
			][0]
			hint: "a brace needs a space or a line break on each side"
		}

		// Blocks may share a zone if they have views, or bind other addresses.
		let served = [
			for block in file.blocks if file.whole
			if len([for plugin in block.plugins if plugin.name == "view" || plugin.name == "import" {}]) == 0
			for key in block.zones if key !~ "^(\\(|import$)|\(Unknown)|\\*" {
				zone: regexp.ReplaceAll(#"^(?:dns://)?(.*?)\.?(?::53)?,?$"#, strings.ToLower(key), "$1")
				bound: [for plugin in block.plugins if plugin.name == "bind" {plugin.args}]
			},
		]
		for i, entry in served if list.Contains(served[:i], entry) {
			"zone \(entry.zone) twice": {
				broken
				message: "\(parameter) serves the zone \([if entry.zone == "" {"."}, entry.zone][0]) twice, and CoreDNS would exit"
				hint:    "join the server blocks"
			}
		}

		let snippets = [for block in file.blocks for key in block.zones {key}]
		if !patched for block in file.blocks for plugin in block.plugins for arg in plugin.args if arg !~ "[*?]|\(Unknown)" {
			if plugin.name == "import" && arg !~ "/" && !list.Contains(snippets, "(\(arg))") {
				"no snippet \(arg)": {broken, message: "\(parameter) imports \(arg), but has no snippet (\(arg))", hint: "define the snippet above its use"}
			}
			if arg =~ "^/etc/coredns/." {
				"no file \(arg)": {
					broken
					message: "\(parameter) reads \(arg), which the pods do not have"
					hint:    "add the file to the ConfigMap and its volume with patches"
				}
			}
		}

		for block in file.blocks
		let names = [for plugin in block.plugins {plugin.name}]
		for i, plugin in block.plugins if plugin.name != "import" && plugin.name != Unknown {
			if plugins[plugin.name] == _|_ {
				"no plugin \(plugin.name)": {
					broken
					message: "\(parameter) uses the plugin \(plugin.name), which \(image) lacks"
					hint: [if _successors[plugin.name] != _|_ {"use \(_successors[plugin.name])"}, "remove it; for a build of your own, waive invalid-config"][0]
				}
			}
			if plugins[plugin.name] != _|_ {
				if version < plugins[plugin.name] {
					"new plugin \(plugin.name)": {
						broken
						message: "\(parameter) uses the plugin \(plugin.name), which \(image) lacks"
						hint:    "it came with CoreDNS \((_release & {run: number: plugins[plugin.name]}).run.tag)"
					}
				}
				if list.Contains(_single, plugin.name) && list.Contains(names[:i], plugin.name) {
					"\(plugin.name) twice": {
						broken
						message: "\(parameter) has \(plugin.name) twice in one server block, and CoreDNS takes it only once"
						hint:    "join the two"
					}
				}
				if _optionsOf[plugin.name] != _|_
				for option in plugin.options if option != "import" && option != Unknown
				let since = _optionsOf[plugin.name][option]
				if [if since != _|_ {version < since}, true][0] {
					"\(plugin.name) option \(option)": {
						broken
						message: "\(parameter) gives \(plugin.name) the option \(option), which \(image) lacks"
						hint: [if since != _|_ {"it came with CoreDNS \((_release & {run: number: since}).run.tag)"}, "remove it"][0]
					}
				}
			}

			if _valuesOf[plugin.name] != _|_
			for j, option in plugin.options if _valuesOf[plugin.name][option] != _|_
			let taken = _valuesOf[plugin.name][option]
			if plugin.values[j] !~ "\(taken.form)|\(Unknown)" {
				"\(plugin.name) value of \(option)": {broken, message: "in \(parameter), the option \(option) of \(plugin.name) must be \(taken.expected), not \"\(plugin.values[j])\""}
			}

			// hosts comes before both, and without zones it takes every name of its block.
			if plugin.name == "hosts" && len(plugin.args) < 2 && !list.Contains(plugin.options, "fallthrough") && !list.Contains(plugin.options, "import")
			if !file.whole || list.Contains(names, "kubernetes") || list.Contains(names, "forward") {
				"hosts without fallthrough": {
					broken
					message: "\(parameter) has hosts without fallthrough, so every name that it does not list would fail"
					hint:    "end its block with fallthrough, on a line of its own"
				}
			}

			if plugin.name == "forward" && !list.Contains(plugin.args, Unknown) && (len(plugin.args) < 2 || len(plugin.args) > _mostServers+1) {
				"forward's servers": {
					broken
					message: "in \(parameter), forward needs a zone and then 1 to \(_mostServers) servers"
					hint:    "write them on its line, such as \"forward . 10.0.0.2\""
				}
			}

			// Files, placeholders and other transports are passed over.
			if plugin.name == "forward"
			for j, arg in plugin.args if j > 0
			let address = regexp.ReplaceAll(#"^(?:dns://|tls://)?(?:\[([^\]]*)\]$)?"#, arg, "$1")
			if address !~ "[/%]|^__|\(Unknown)"
			let server = (_server & {run: {text: address, own: ownRanges}}).run {
				if !server.valid && version < _hostNamesSince {
					"forward to \(arg)": {
						broken
						message: "\(parameter) forwards to \(arg), but \(image) takes only an IP address or a file there, and no host name"
						hint:    "give the server's IP address"
					}
				}

				// A name that was rewritten may come back without a loop.
				if server.loops && arg !~ "^tls:" && !list.Contains(names, "rewrite") {
					"loop through \(arg)": {broken, message: "\(parameter) forwards to \(arg), which \(_loops)", hint: _loopHint}
				}
			}
		}
	}
}

// ProbeRules checks that a Corefile answers the pod's probes. Give it inputs
// under any name, and embed the rules of that.
ProbeRules: [_]: {
	// What Corefile made of the parameter corefile.
	file: _

	// By plugin: the probe that asks it, on which port, and the plugin's own default.
	probes: [string]: {name: string, port: int, fallback: int}

	for plugin, probe in probes {
		let answering = [
			for block in file.blocks for used in block.plugins if used.name == plugin
			let address = [for arg in used.args {arg}, ":\(probe.fallback)"][0]
			if address == Unknown || address =~ ":\(probe.port)$" && address !~ #"^(localhost|127\.|\[::1\])"# {},
		]
		rules: "no \(plugin)": {
			when: file.wellFormed && len(answering) == 0
			code: "invalid-config"
			blame: ["corefile"]
			message: "corefile lacks the plugin \(plugin) on port \(probe.port), so the \(probe.name) probe would fail"
			hint:    "add the line \"\(plugin) :\(probe.port)\" to a server block"
		}
	}
}

_release: [_]: {
	number: int
	tag:    "v\(div(number, 1_000_000)).\(mod(div(number, 1_000), 1_000)).\(mod(number, 1_000))"
}
