package addon

import (
	"testing"

	"addgen.dev/addgen"
	"addgen.dev/addgen/internal/cuepkg"
)

// Built-in addons skip the lint when they load, so it runs here.
func TestBuiltInAddonsPassTheLint(t *testing.T) {
	c := NewCatalog(Options{}).With(&cuepkg.Module{FS: addgen.Sources, Parse: parseOwn})
	for _, name := range c.Names() {
		addon, faults := c.Addon(name)
		for _, fault := range faults {
			start, _ := fault.Span.Positions()
			t.Errorf("%s:%d: %s", fault.Span.File(), start.Line, fault.Message)
		}
		if addon != nil && !addon.Own {
			t.Errorf("%s was not linted", name)
		}
	}
}
