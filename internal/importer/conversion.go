package importer

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// translateSubject adds a subject's mappings and conversions to the draft, if the settings turn it on.
func (r *run) translateSubject(owner *subject, s *settings, inputs data.Map) error {
	fill := func(values *tree.Node) cue.Value {
		return owner.fill(data.Merge(inputs, data.Map{"values": values.Data(), "facts": r.answers(owner)}))
	}
	declaration := fill(s.final)
	if owner.isAddon() {
		if owner.off = !r.turnsOn(owner, declaration, s); owner.off {
			return nil
		}
		r.assign(assignment{path: owner.root, value: data.Map{}})
	}
	for _, m := range owner.mappings {
		r.apply(owner, m, s)
	}
	for _, conversion := range conversionsIn(declaration) {
		if r.convert(owner, conversion, s) {
			continue
		}
		// A conflict may come from the user's values. One that the defaults alone give is the author's.
		path := conversion.Path().Selectors()
		if err := cuepkg.Field(fill(s.defaults), "convert").LookupPath(cue.MakePath(path[len(path)-1])).Validate(); err != nil {
			return owner.mistake(err)
		}
	}
	return nil
}

// turnsOn reports whether the settings install an addon. One that declares no
// condition is on if its chart was chosen, or if the user set one of its settings.
func (r *run) turnsOn(addon *subject, declaration cue.Value, s *settings) bool {
	enabled := cuepkg.Field(declaration, "enabled")
	if !enabled.Exists() {
		return r.From == Helm || slices.ContainsFunc(addon.sources, func(source data.Path) bool { return s.user.At(source) != nil })
	}
	from, _ := sourcesOf(enabled) // newSubject has checked them
	on, err := cuepkg.Field(enabled, "when").Bool()
	if err != nil || slices.ContainsFunc(from, s.isWithheld) {
		r.lose(addon.root, s.changes(from...), "it leaves open whether "+addon.name()+" is on")
		on = false
	}
	for _, source := range from {
		s.take(source)
	}
	if note, err := cuepkg.Field(enabled, "note").String(); err == nil {
		r.note(Remark, addon.root, diag.Span{}, note)
	}
	return on
}

func conversionsIn(declaration cue.Value) []cue.Value {
	var values []cue.Value
	for entries, err := cuepkg.Field(declaration, "convert").Fields(); err == nil && entries.Next(); {
		values = append(values, entries.Value())
	}
	return values
}

// sourcesOf returns the settings that a conversion accounts for.
func sourcesOf(conversion cue.Value) ([]data.Path, error) {
	var sources []data.Path
	for items, err := cuepkg.Field(conversion, "from").List(); err == nil && items.Next(); {
		text, _ := items.Value().String() // ParsePath refuses ""
		source, err := data.ParsePath(text)
		if err != nil {
			return nil, err
		}
		sources = append(sources, source)
	}
	return sources, nil
}

// convert applies one #Conversion, unless it needs a value that is not there. It returns false if values conflict in it.
func (r *run) convert(owner *subject, conversion cue.Value, s *settings) (ok bool) {
	from, _ := sourcesOf(conversion) // newSubject has checked them
	if applies, err := cuepkg.Field(conversion, "when").Bool(); !applies && err == nil {
		return true
	}
	if i := slices.IndexFunc(from, s.isWithheld); i >= 0 {
		for _, source := range from {
			s.unfit[source.String()] = "it cannot be converted without " + from[i].String()
		}
		return true
	}
	origins := s.changes(from...)
	plain, err := cuepkg.Plain(conversion)
	if err != nil {
		for _, source := range from {
			s.unfit[source.String()] = "it is not of a form that addgen can convert"
		}
		return conversion.Validate() == nil
	}
	if reason := data.Get[string](plain, "lost"); reason != "" {
		r.lose(owner.root, origins, reason)
		if from == nil {
			r.note(Lost, owner.root, diag.Span{}, reason)
		}
	}
	for _, source := range from {
		s.take(source)
	}
	if note := data.Get[string](plain, "note"); note != "" {
		r.note(Remark, owner.root, diag.Span{}, note)
	}
	todo := r.noteFacts(owner, data.Items[string](plain, "uses"))
	for name, path := range map[string]data.Path{"params": owner.root, "instance": nil} {
		if values := data.Get[data.Map](plain, name); len(values) > 0 {
			r.assign(assignment{path: path, value: typed(tree.FromData(values), r.typeAt(path)), origins: origins, todo: todo})
		}
	}
	return true
}

// noteFacts notes each default that stands in for a fact, and returns what to do about those that have none.
func (r *run) noteFacts(owner *subject, names []string) (todo string) {
	var missing []string
	for _, name := range names {
		question := owner.asks[name]
		switch _, given := r.given(owner, name); {
		case given:
		case question.Default != "":
			r.note(Remark, owner.root, diag.Span{}, fmt.Sprintf("%s is taken to be %s; for another, give --fact %s=VALUE", question.About, question.Default, name))
		default:
			missing = append(missing, fmt.Sprintf("replace %s by %s, or give --fact %s=VALUE", strings.ToUpper(name), question.About, name))
		}
	}
	return strings.Join(missing, "; ")
}
