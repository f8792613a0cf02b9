package render

import (
	"slices"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/chart"
	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
)

// A Chart is what an addon's chart was given.
type Chart struct {
	installed *addon.Installation
	secrets   chart.Secrets
	secrecy   *chart.Secrecy
	// ignored lists the values that the chart does not read.
	ignored []data.Path
}

// Conceals reports whether one of the values, or one inside it, may be a secret.
func (c *Chart) Conceals(path data.Path) bool {
	if slices.ContainsFunc(c.secrets.Paths, path.Overlaps) {
		return true
	}
	switch value := data.At(c.installed.Request.Values, path).(type) {
	case data.Map, []any:
		return true
	case nil:
		// It may be one that a later layer removed.
		if !data.Has(c.installed.Request.Values, path) && c.installed.Default(path) == nil {
			return true
		}
	case string:
		// A misspelled key may have been meant for a Secret.
		if slices.ContainsFunc(c.ignored, path.HasPrefix) || credential.In(value) {
			return true
		}
	}
	return c.secrecy.Conceals(path)
}
