// Package explain documents addons, fields and diagnostic codes, from the types
// and comments that addgen checks instances with.
package explain

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/schema"
	"addgen.dev/addgen/internal/tree"
)

// The subjects that are no addon, field or code.
const (
	instanceSubject = "instance"
	settingsSubject = "settings"
	codesSubject    = "codes"
)

// BrokenError says that the addon to explain does not load.
type BrokenError struct{ Faults []diag.Diagnostic }

func (e *BrokenError) Error() string { return e.Faults[0].Message }

// Explain returns the page for a subject: an addon, a code, or the path of a field
// as a diagnostic gives it or without "addons". For "" it lists the addons.
// The catalog must keep comments. policies is called only for what may be a code.
func Explain(c *addon.Catalog, policies func() []diag.CodeInfo, subject string) (*Page, error) {
	if subject == "" || subject == "addons" {
		return listing(c), nil
	}
	path, err := data.ParsePath(strings.ReplaceAll(subject, "[]", ""))
	if err != nil {
		return nil, err
	}
	if path[0].Key == "addons" && len(path) > 1 {
		path = path[1:]
	}
	switch first := path[0].Key; {
	case c.Has(first):
		addon, faults := c.Addon(first)
		if addon == nil {
			return nil, &BrokenError{faults}
		}
		if len(path) == 1 {
			return addonPage(addon), nil
		}
		return lookUp(addon.Documented(""), data.Keys("addons", first), path[1:], data.Keys(first))
	case first == settingsSubject:
		return lookUp(c.Settings(), path[:1], path[1:], path[:1])
	case first == instanceSubject:
		return lookUp(c.Instance(), nil, path[1:], path[:1])
	case c.Instance().Entry(first) != nil:
		return lookUp(c.Instance(), nil, path, nil)
	case c.Settings().Entry(first) != nil:
		return lookUp(c.Settings(), data.Keys(settingsSubject), path, nil)
	}
	codes := slices.Concat(diag.Codes(), policies())
	if subject == codesSubject {
		return &Page{title: "Diagnostic codes", blocks: []block{codeTable(codes)}}, nil
	}
	if i := slices.IndexFunc(codes, func(info diag.CodeInfo) bool { return info.Code == diag.Code(subject) }); i >= 0 {
		return codePage(codes[i]), nil
	}
	hint := cmp.Or(diag.DidYouMean(diag.Nearest(path[0].Key, topSubjects(c, codes))), "`addgen explain` lists them")
	return nil, fmt.Errorf("there is no addon %s; %s", diag.Value(path[0].Key), hint)
}

func topSubjects(c *addon.Catalog, codes []diag.CodeInfo) []string {
	return slices.Concat(c.Names(), []string{instanceSubject, settingsSubject, codesSubject},
		mapped(c.Instance().Fields(), func(f schema.Field) string { return f.Name }),
		mapped(codes, func(info diag.CodeInfo) string { return string(info.Code) }))
}

// Complete returns the subjects that can stand for the last part of a typed one.
func Complete(c *addon.Catalog, policies func() []diag.CodeInfo, typed string) []string {
	dot := strings.LastIndex(typed, ".")
	if dot < 0 {
		return topSubjects(c, slices.Concat(diag.Codes(), policies()))
	}
	page, err := Explain(c, policies, typed[:dot])
	if err != nil {
		return nil
	}
	return mapped(page.fields, func(f schema.Field) string { return typed[:dot+1] + data.Keys(f.Name).String() })
}

// lookUp follows path from t, which stands at place in an instance. Like kubectl
// explain, it goes into a list's items with or without an index.
func lookUp(t *schema.Type, place, path, title data.Path) (*Page, error) {
	field := schema.Field{Type: t}
	for _, step := range path {
		if step.InList {
			continue
		}
		parent := itemOf(field.Type)
		i := slices.IndexFunc(parent.Fields(), func(f schema.Field) bool { return f.Name == step.Key })
		switch {
		case i >= 0:
			field = parent.Fields()[i]
		case parent.PerContainer() != nil && (step.Key == anyContainer || len(parent.Fields()) == 0):
			field = schema.Field{Type: parent.PerContainer()}
		case parent.Entry(step.Key) != nil:
			field = schema.Field{Type: parent.Entry(step.Key)}
		default:
			return nil, unknownField(parent, place, step.Key)
		}
		place, title = place.Key(step.Key), title.Key(step.Key)
	}
	return fieldPage(title.String(), field), nil
}

// unknownField says what vet would of a key that t does not name.
func unknownField(t *schema.Type, place data.Path, key string) error {
	if len(t.Fields()) == 0 || t.Open() {
		return fmt.Errorf("%s has no documented field %s; it takes %s", place, diag.Value(key), plain(takes(t)))
	}
	var checker schema.Checker
	checker.Check(t, tree.FromData(data.Map{key: ""}), place)
	problem := checker.Problems[0]
	if problem.Code == diag.UnusedParameter {
		return errors.New(problem.Message)
	}
	return fmt.Errorf("%s; %s", problem.Message, problem.Hint)
}

func listing(c *addon.Catalog) *Page {
	rows := table{{"Name", "Newest", "Summary"}}
	for _, entry := range c.Survey() {
		if entry.Addon == nil {
			rows = append(rows, []string{code(entry.Name), "-", "This project's own; it has a mistake, which `addgen explain " + entry.Name + "` shows"})
			continue
		}
		summary := entry.Addon.Summary
		if origin := originOf(entry.Addon); origin != "" {
			summary += " (" + origin + ")"
		}
		rows = append(rows, []string{code(entry.Name), newest(entry.Addon), summary})
	}
	return &Page{title: "Addons", blocks: []block{rows, paragraph(
		"`addgen explain ADDON[.PARAMETER]` documents one. Further subjects are `instance`, for a file's fields; " +
			"`settings`, for what every addon takes; and `codes`, for diagnostics.")}}
}

func codeTable(codes []diag.CodeInfo) table {
	rows := table{{"Code", "Waivable", "Meaning"}}
	for _, info := range codes {
		waivable := "no"
		if info.Waivable {
			waivable = "yes"
		}
		rows = append(rows, []string{code(string(info.Code)), waivable, info.Meaning})
	}
	return rows
}

func codePage(info diag.CodeInfo) *Page {
	waiver := "It cannot be waived."
	if info.Waivable {
		waiver = fmt.Sprintf("To waive it, write `ignore: {%q: \"REASON\"}` in an addon's entry or, for the whole cluster, at the top of the instance. "+
			"For one object, write `{\"Kind/name\": \"REASON\"}` in place of the reason.", info.Code)
	}
	return &Page{title: string(info.Code), blocks: []block{paragraph(info.Meaning), paragraph(waiver)}}
}
