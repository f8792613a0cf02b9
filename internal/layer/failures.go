package layer

import (
	"slices"
	"sort"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/layer/cuelayer"
)

// reportFailures reports the expressions without a value that matter, and not those that follow from another.
func (r *resolver) reportFailures() {
	var failures []cuelayer.Failure
	for i, layer := range r.layers {
		hasFalseOverride := r.reportFalseOverrides(i)
		for _, failure := range layer.values.Failures {
			// The later layer was meant to give the value that is lacking.
			failure.FollowsOn = failure.FollowsOn || hasFalseOverride && failure.Incomplete
			isMoot := failure.Needs != nil && (r.isOff(failure.Path) || failure.Overridable && r.isSetAbove(i, failure.Path))
			if !isMoot {
				failures = append(failures, failure)
			}
		}
	}
	// A field says more about an error than the helper that it comes from.
	slices.SortStableFunc(failures, func(a, b cuelayer.Failure) int { return rank(a.InHelper) - rank(b.InHelper) })
	for i, failure := range failures {
		switch chain := causesOf(failures, i); {
		case failure.FollowsOn:
		case len(chain) == 1 && isRequiredFact(failure.Needs):
			r.reportMissingFact(failure)
		case len(chain) == 1:
			r.report(failure)
		case chain[len(chain)-1] == i && i == slices.Min(chain):
			failure.Message = failure.Path.String() + " has no value, because it depends on itself in a cycle"
			if len(chain) > 2 {
				failure.Hint = "give a value to it or to " + failure.Needs.String()
			}
			r.report(failure)
		}
	}
	for _, failure := range failures {
		if !failure.InHelper {
			r.Unsure.Add(failure.Path)
			if node, _ := r.Root.Closest(failure.Path); len(node.Fields) == 0 && !isAddon(failure.Path) {
				r.Root = without(r.Root, failure.Path)
			}
		}
	}
}

// reportFalseOverrides reports the helpers of later layers that only seem to override those of the layer at index.
func (r *resolver) reportFalseOverrides(index int) (found bool) {
	earlier := r.layers[index].program
	for _, later := range r.layers[index+1:] {
		if earlier == nil || later.program == nil {
			continue
		}
		for _, why := range later.program.FalseOverrides(earlier) {
			r.report(cuelayer.Failure{Diagnostic: why})
			found = true
		}
	}
	return found
}

// rank sorts false before true.
func rank(later bool) int {
	if later {
		return 1
	}
	return 0
}

func isAddon(path data.Path) bool { return len(path) == 2 && path[0].Key == "addons" }

// causesOf follows a failure to the one that lost the value it needs, and so on.
// The chain starts at index, and ends with a first cause or with an index that it already has.
func causesOf(failures []cuelayer.Failure, index int) []int {
	chain := []int{index}
	for failures[index].Needs != nil {
		needs, current := failures[index].Needs, failures[index]
		index = slices.IndexFunc(failures, func(f cuelayer.Failure) bool {
			// A failed condition may hide any field of its map, but is not its own cause.
			return !f.InHelper && (f.Path.HasPrefix(needs) ||
				needs.HasPrefix(f.Path) && f.Needs == nil && f.Span != current.Span)
		})
		if index < 0 {
			break
		}
		repeated := slices.Contains(chain, index)
		chain = append(chain, index)
		if repeated {
			break
		}
	}
	return chain
}

func isRequiredFact(path data.Path) bool {
	return len(path) == 2 && path[0].Key == "cluster" && (path[1].Key == "name" || path[1].Key == "kubernetesVersion")
}

// reportMissingFact blames the cluster, not the layer that reads what every cluster must have.
func (r *resolver) reportMissingFact(failure cuelayer.Failure) {
	if r.Unsure.Hides(failure.Needs) {
		return
	}
	why := r.Root.Place(diag.Problem{
		Severity: diag.Error, Code: diag.MissingField, Path: failure.Needs,
		Message: failure.Needs.String() + " is required, and no layer sets it",
	})
	why.Notes = []diag.Note{{Message: "it is read here", Span: failure.Span}}
	r.Diagnostics = append(r.Diagnostics, why)
	r.Unsure.Add(failure.Needs)
}

// isOff reports whether path is in an addon that is turned off.
func (r *resolver) isOff(path data.Path) bool {
	if len(path) < 2 || path[0].Key != "addons" {
		return false
	}
	enabled := r.Root.Get("addons", path[1].Key, "enabled")
	return enabled != nil && enabled.Value == false
}

// reportBreaches checks the constraints of every layer on the final values.
func (r *resolver) reportBreaches() {
	failed := r.Unsure
	for _, layer := range r.layers {
		if layer.run == nil {
			continue
		}
		findings := layer.run.Check(r.final)
		for _, mention := range findings.Unmatched {
			if !failed.Hides(mention.Path) {
				r.Unmatched = append(r.Unmatched, mention)
			}
		}
		for _, breach := range findings.Breaches {
			if r.Unsure.Hides(breach.Path) {
				continue
			}
			if breach.AboutValue {
				r.moveToValue(&breach)
			}
			r.report(breach)
			if breach.Code == diag.MissingField {
				r.Unsure.Add(breach.Path)
			}
		}
	}
}

// moveToValue points a breach at the value or, if no layer sets one, at its
// parent in another file, and keeps the constraint as a note.
func (r *resolver) moveToValue(breach *cuelayer.Failure) {
	isSet := r.Root.Has(breach.Path)
	if !isSet && breach.Code == diag.BrokenConstraint {
		breach.Hint = "no layer sets it, so that is its default; set a value that is allowed"
	}
	span := r.Root.Place(breach.Problem).Span
	if span != breach.Span && (isSet || span.Source != breach.Span.Source) {
		breach.Span, breach.Notes = span, []diag.Note{{Message: "because of this", Span: breach.Span}}
	}
}

// report adds a failure, unless there is one at its place already.
func (r *resolver) report(failure cuelayer.Failure) {
	if slices.ContainsFunc(r.Diagnostics, func(d diag.Diagnostic) bool {
		if failure.InHelper && d.Message == failure.Message && onOneLine(d.Span, failure.Span) {
			return true // a field that uses the helper has told of it
		}
		return d.Span == failure.Span && (!failure.AboutValue || slices.Equal(d.Path, failure.Path))
	}) {
		return
	}
	if failure.Discreet != "" && r.schema.Secret(failure.Path) {
		failure.Message = failure.Discreet
	}
	if failure.Needs != nil && !failure.InHelper && !r.schema.Secret(failure.Path) {
		failure.Harmless = append(slices.Clip(failure.Harmless), literalsAround(failure.Span)...)
	}
	if failure.InPackage {
		failure.Path = nil
	}
	r.Diagnostics = append(r.Diagnostics, failure.Diagnostic)
}

func onOneLine(a, b diag.Span) bool {
	return a.Source == b.Source && a.Source.LineOf(a.Start) == b.Source.LineOf(b.Start)
}

// literalsAround returns the string, if any, into which a reference is interpolated.
func literalsAround(reference diag.Span) (spans []diag.Span) {
	literals := reference.Source.Literals
	// They are in the order of the text.
	if i := sort.Search(len(literals), func(i int) bool { return literals[i].End >= reference.End }); i < len(literals) && literals[i].Contains(reference.Range) {
		spans = append(spans, reference.Source.Span(literals[i].Start, literals[i].End))
	}
	return spans
}
