package oci

import "strings"

// ConfigRules checks the parameter config. Give it inputs under any name, and embed the rules of that.
ConfigRules: [_]: {
	config: _

	// The cluster's fact of that name. It may be unset.
	region: _

	// The fields of config.auth that must be set, if the program uses an API key.
	apiKey: [...string]

	// Further OCIDs, each as {path, value, of}.
	ids: [...]

	let auth = [if config.auth != _|_ {config.auth}, {}][0]
	let missing = [for field in apiKey if auth[field] == _|_ {field}]

	rules: {
		needsAPIKey: {
			when: len(missing) > 0
			code: "missing-field"
			blame: [for field in missing {"config.auth.\(field)"}]
			message: "config.auth lacks \(strings.Join(missing, ", "))"
			hint:    "complete the user's API key, or set config.useInstancePrincipals to true"
		}
		keyIsReference: {
			when: len(apiKey) > 0 && auth.key =~ #"^(\S+\.(pem|key)|\$\{\w+\})$"#
			code: "invalid-value"
			blame: ["config.auth.key"]
			message: "config.auth.key must be the key itself, not the name of a file or a variable"
			hint:    "write {fromFile: PATH} or {fromEnv: NAME}"
		}
		otherRegion: {
			when:     auth.region =~ "-" && auth.region != region // a region also has a short key, such as "phx"
			code:     "risky-setting"
			severity: "warning"
			blame: ["config.auth.region"]
			message: "config.auth.region is \(auth.region), and cluster.region is \(region)"
			hint:    "check that it was not copied from another cluster"
		}

		// Oracle's code takes any text in these and fails only at its first call, so they warn.
		oddFingerprint: {
			when:     auth.fingerprint !~ "^[0-9A-Fa-f]{2}(:[0-9A-Fa-f]{2}){15}$"
			code:     "risky-setting"
			severity: "warning"
			blame: ["config.auth.fingerprint"]
			message: "config.auth.fingerprint is not 16 pairs of hexadecimal digits, joined by colons"
			hint:    "copy it from the user's API keys in the OCI console"
		}
		for id in [
			if auth.tenancy != _|_ {path: "auth.tenancy", value: auth.tenancy, of: "tenancy"},
			if auth.user != _|_ {path: "auth.user", value: auth.user, of: "user"},
			if config.compartment != _|_ {path: "compartment", value: config.compartment, of: "compartment"},
			for id in ids {id},
		]

		// A tenancy is its own root compartment.
		if id.value !~ "^ocidv?1[.:](\(strings.Replace(id.of, "compartment", "compartment|tenancy", 1)))[.:]\\S+$" {
			"\(id.path) \(id.of)": {
				when:     true
				code:     "risky-setting"
				severity: "warning"
				blame: ["config.\(id.path)"]
				message: "config.\(id.path) needs the OCID of a \(id.of), and has something else"
				hint:    "such an OCID starts with \"ocid1.\(id.of).\" and has no spaces"
			}
		}
	}
}
