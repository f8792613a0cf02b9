// Package chart holds the settings that an addon has if its objects come from a Helm chart.
package chart

#Settings: {
	// The name of the Helm release, which most charts put into their objects'
	// names. Default: the addon's name.
	releaseName?: =~"^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$" & !~"^.{54}" @expect("at most 53 lower-case letters, digits, hyphens and dots")

	// The chart's values. Layers merge as Helm's values files do, and null removes a default.
	// A secret can come from `{fromEnv: NAME}` or `{fromFile: PATH}`.
	values?: {...} @values()
}
