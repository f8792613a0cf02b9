package dns

import (
	"list"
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

			// Files, placeholders and other transports are passed over.
			if plugin.name == "forward"
			for j, arg in plugin.args if j > 0
			let address = strings.TrimPrefix(arg, "dns://")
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
				if server.loops && !list.Contains(names, "rewrite") {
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
