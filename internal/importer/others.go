package importer

import (
	"fmt"
	"slices"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/diag"
)

// noteOthers names the software that the settings install and that addgen does not import, with the step that adds it.
func (r *run) noteOthers(owner *subject, declaration cue.Value, s *settings) error {
	for entries, err := cuepkg.Field(declaration, "others").Fields(); err == nil && entries.Next(); {
		name, other := entries.Selector().Unquoted(), entries.Value()
		from, err := sourcesOf(other)
		if err != nil {
			return owner.mistake(err)
		}
		state := "is on"
		if on, _ := cuepkg.Field(other, "when").Bool(); slices.ContainsFunc(from, s.isWithheld) { // what lacks a value is off
			state = "may be on"
		} else if !on {
			continue
		}
		var span diag.Span
		for _, source := range from {
			if node := s.written.At(source); node != nil {
				span, state = setting{source, node}.span(), state+" by "+source.String()
				break
			}
		}
		r.note(NotImported, nil, span, fmt.Sprintf("%s %s; %s", name, state, r.stepFor(name, other)))
	}
	return nil
}

func (r *run) stepFor(name string, other cue.Value) string {
	if advice, err := cuepkg.Field(other, "advice").String(); err == nil {
		return advice
	}
	if slices.Contains(r.catalog.Names(), name) {
		return "add the addon of that name to the instance, with its settings"
	}
	if chart, err := cuepkg.Field(other, "chart").String(); err == nil {
		return fmt.Sprintf("run `helm pull %s`, then `addgen new %s --chart FILE`", chart, name)
	}
	return fmt.Sprintf("run `addgen new %s --chart CHART` with a chart of it, or `addgen new %[1]s --from FILE` with its manifests", name)
}
