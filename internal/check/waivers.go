package check

import (
	"cmp"
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/memo"
	"addgen.dev/addgen/internal/tree"
)

// A Waiver lets one code pass: everywhere, or for one addon or object.
type Waiver struct {
	Code diag.Code
	// Subject limits the waiver by each of its fields that is set.
	diag.Subject
	// Reason is empty for a waiver that is malformed. It counts, since it is an error itself.
	Reason string
	// Span is the key under which it was written.
	Span diag.Span
}

// Waivers are those of one cluster.
type Waivers []Waiver

// ReadWaivers returns the entries of an `ignore` map, which may be nil, and is that of an addon unless addon is "".
func ReadWaivers(ignore *tree.Node, addon string) (waivers Waivers) {
	if ignore == nil {
		return nil
	}
	add := func(code string, object string, reason *tree.Node) {
		text := cmp.Or(data.Get[string](reason.Value), reason.Text)
		waivers = append(waivers, Waiver{diag.Code(code), diag.Subject{Addon: addon, Object: object}, text, reason.KeySpan})
	}
	for _, item := range ignore.Items {
		add(data.Get[string](item.Value), "", &tree.Node{KeySpan: item.Span})
	}
	for _, entry := range ignore.Fields {
		if entry.Node.Kind != tree.Map {
			add(entry.Key, "", entry.Node)
		}
		for _, object := range entry.Node.Fields {
			add(entry.Key, object.Key, object.Node)
		}
	}
	return waivers
}

// WaiverPath returns the narrowest place in an instance that waives a code for a subject.
func WaiverPath(code diag.Code, subject diag.Subject) data.Path {
	path := data.Keys("ignore", string(code))
	if subject.Addon != "" {
		path = data.Keys("addons", subject.Addon).Join(path)
	}
	if subject.Object != "" {
		path = path.Key(subject.Object)
	}
	return path
}

func (w Waiver) covers(problem diag.Problem, subject diag.Subject) bool {
	return w.Code == problem.Code && (w.Addon == "" || w.Addon == subject.Addon) && (w.Object == "" || w.Object == subject.Object) &&
		!problem.Unwaivable && problem.Code.Waivable() && !noReason().MatchString(w.Reason)
}

// noReason matches what is meant to turn a waiver off or to narrow it, and as a reason would waive all.
var noReason = memo.Regexp(`^((?i:false|no|off)|[A-Z][A-Za-z0-9]*/[a-z0-9][a-z0-9.:-]*)$`)

// Cover reports whether a problem of a subject is waived.
func (w Waivers) Cover(problem diag.Problem, subject diag.Subject) bool {
	return slices.ContainsFunc(w, func(waiver Waiver) bool { return waiver.covers(problem, subject) })
}

// Mark gives the diagnostics that are covered the severity [diag.Waived], in place.
func (w Waivers) Mark(diagnostics []diag.Diagnostic) []diag.Diagnostic {
	for i, d := range diagnostics {
		if j := slices.IndexFunc(w, func(waiver Waiver) bool { return waiver.covers(d.Problem, d.Subject) }); j >= 0 {
			d.Severity, d.Hint, d.Replacement = diag.Waived, "waived: "+w[j].Reason, ""
			d.Notes = []diag.Note{{Message: "by this", Span: w[j].Span}}
			diagnostics[i] = d
		}
	}
	return diagnostics
}

// Unused warns of the waivers that cover none of the marked diagnostics, and returns the places of
// the others. If mayBeNeeded is true of a code, its rules have not all run, and its waivers count as used.
func (w Waivers) Unused(diagnostics []diag.Diagnostic, mayBeNeeded func(diag.Code) bool) (warnings []diag.Diagnostic, used []diag.Span) {
	// After an error, the rule that a waiver is for may not have run.
	failed := diag.HasErrors(diagnostics)
	for _, waiver := range w {
		if waiver.Reason == "" || slices.ContainsFunc(diagnostics, func(d diag.Diagnostic) bool { return waiver.covers(d.Problem, d.Subject) }) {
			used = append(used, waiver.Span)
		} else if problem, isMistake := waiver.unused(diagnostics); !isMistake && (failed || mayBeNeeded(waiver.Code)) {
			used = append(used, waiver.Span)
		} else {
			warnings = append(warnings, diag.Diagnostic{Problem: problem, Span: waiver.Span})
		}
	}
	return warnings, used
}

// unused explains a waiver that covers none of the diagnostics, and reports whether it is surely a mistake.
func (w Waiver) unused(diagnostics []diag.Diagnostic) (problem diag.Problem, isMistake bool) {
	problem = diag.Problem{
		Severity: diag.Warning, Code: diag.UnusedWaiver, Path: WaiverPath(w.Code, w.Subject), OnKey: true,
		Message: fmt.Sprintf("the waiver of %s waives nothing", diag.Value(string(w.Code))), Hint: "remove it",
	}
	if !w.Code.Waivable() {
		problem.Message = fmt.Sprintf("%s cannot be waived", w.Code)
		return problem, true
	}
	if noReason().MatchString(w.Reason) {
		problem.Message += ", since " + diag.Value(w.Reason) + " is no reason"
		problem.Hint = "write null to remove an earlier layer's waiver, and {Kind/name: REASON} to waive one object"
		return problem, true
	}
	var codes, objects []string
	for _, info := range diag.Codes() {
		if info.Waivable {
			codes = append(codes, string(info.Code))
		}
	}
	for _, d := range diagnostics {
		switch {
		case d.Severity == diag.Waived:
		case d.Code == w.Code:
			objects = append(objects, d.Subject.Object)
		case d.Code.Waivable():
			codes = append(codes, string(d.Code))
		}
	}
	if near := diag.Nearest(string(w.Code), codes); near != "" && near != string(w.Code) && objects == nil {
		problem.Suggest(near)
		if w.Object != "" {
			problem.Replacement = "" // the place is the object's key
		}
		return problem, true
	}
	if near := diag.Misspelled(w.Object, objects); w.Object != "" && near != "" && near != w.Object {
		problem.Suggest(near)
		return problem, true
	}
	return problem, false
}
