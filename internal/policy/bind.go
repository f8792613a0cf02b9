package policy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// The fields of a policy that addgen unifies with data.
const (
	partCluster   = "cluster"
	partMatch     = "match"
	partObject    = "object"
	partPod       = "pod"
	partContainer = "container"
)

var (
	// parts constrain an object, each inside the one before.
	parts = []string{partObject, partPod, partContainer}
	// settings are decided once for a cluster.
	settings = []string{"when", "message", "hint", "severity"}
)

// A binding is a policy with the facts of the clusters that agree on all that it reads.
type binding struct {
	*judge
	mistakes []diag.Diagnostic
	// applies is set if when is true, and there is no mistake.
	applies bool
	// problem has the code and the words of a breach.
	problem diag.Problem
}

func (p *policy) bind(facts data.Map) *binding {
	return p.bindings.Get(keyOf(facts, p.reads.settings, p.reads.constraints), func() *binding {
		p.lock.Lock()
		defer p.lock.Unlock()
		defer p.track(p.at.Filename())()
		value := withFacts(p.value, facts)
		b := &binding{problem: diag.Problem{Code: diag.Code(p.name)}}
		b.judge = p.judges.Get(keyOf(facts, p.reads.constraints), func() *judge { return newJudge(p, facts, value) })
		if b.checkForm(value); b.mistakes == nil && facts != nil && b.decide(value) {
			b.readWords(value)
			b.applies = b.mistakes == nil
		}
		return b
	})
}

func withFacts(value cue.Value, facts data.Map) cue.Value {
	if facts == nil || !field(value, partCluster).Exists() {
		return value
	}
	return value.FillPath(pathOf(partCluster), facts)
}

func pathOf(name string) cue.Path { return cue.MakePath(cue.Str(name)) }

// field returns a field of a policy, even one that is written as optional.
func field(value cue.Value, name string) cue.Value {
	if regular := value.LookupPath(pathOf(name)); regular.Exists() {
		return regular
	}
	for fields, err := value.Fields(cue.Optional(true)); err == nil && fields.Next(); {
		if fields.Selector().Unquoted() == name && !slices.Contains(settings, name) && !isAnything(fields.Value()) {
			return fields.Value()
		}
	}
	return value.LookupPath(pathOf(name))
}

// isAnything reports whether a value is _ or {...}, as a definition that leaves a field to each policy has.
func isAnything(value cue.Value) bool {
	declaration, isField := value.Source().(*ast.Field)
	if !isField {
		return false
	}
	name, _ := selection(declaration.Value)
	return name == "_" || isEmptyStruct(declaration.Value)
}

func isEmptyStruct(value ast.Expr) bool {
	body, isStruct := value.(*ast.StructLit)
	return isStruct && !slices.ContainsFunc(body.Elts, func(decl ast.Decl) bool {
		_, isOpen := decl.(*ast.Ellipsis)
		return !isOpen
	})
}

func (b *binding) report(at token.Pos, message, hint string) {
	b.mistakes = append(b.mistakes, b.mistake(b.name, at, message, hint))
}

// checkForm finds the fields that a policy cannot have, and those that it lacks.
func (b *binding) checkForm(value cue.Value) {
	if kind := value.IncompleteKind(); kind != cue.StructKind && kind != cue.BottomKind {
		b.report(b.at, "this is not a struct", "give it a message, and object, pod or container")
		return
	}
	known := slices.Concat([]string{partCluster, partMatch}, settings, parts)
	for _, m := range b.mentions.children {
		if m.key != "" && !slices.Contains(known, m.key) {
			b.report(m.at, fmt.Sprintf("a policy has no field %q", m.key), "it has "+diag.AllOf(known)+"; a helper's name starts with _")
			b.mistakes[len(b.mistakes)-1].OnKey = true
			b.mistakes[len(b.mistakes)-1].Suggest(diag.Nearest(m.key, known))
		}
	}
	for _, name := range append([]string{partMatch}, settings...) {
		if at := b.mentions.find(name).readsPart(); at.IsValid() {
			b.report(at, name+" cannot read the object", hintsForReading[name])
		}
	}
	switch b.mistakes = append(b.mistakes, b.idleTests...); {
	case b.mistakes != nil:
	case b.mentions.find("message") == nil:
		b.report(b.at, "there is no message", "add one that says what the policy asks for")
	case !slices.ContainsFunc(parts, func(part string) bool { return b.mentions.find(part).constrains() }):
		b.report(b.at, "nothing is constrained, so everything would pass", "add object, pod or container")
	}
}

var hintsForReading = map[string]string{
	partMatch:  "match is itself unified with the object, so name its fields there",
	"when":     "it is decided once for a cluster: pick objects with match, and containers with an `if` in container",
	"message":  "addgen adds the object, the container, the field and its value to each breach",
	"hint":     "addgen adds the object, the container, the field and its value to each breach",
	"severity": "write a policy for each severity",
}

// decide returns when, and reports the facts that the policy refuses or lacks.
func (b *binding) decide(value cue.Value) bool {
	if cluster := field(value, partCluster); cluster.Exists() && cluster.Validate(cue.Concrete(true)) != nil {
		err := errors.Errors(cluster.Validate(cue.Concrete(true)))[0]
		b.report(cmp.Or(b.positionOf(err), cluster.Pos()), fmt.Sprintf("%s is not set, or not as the policy declares it", strings.Join(err.Path()[min(2, len(err.Path())):], ".")),
			"to pick clusters, use when")
		return false
	}
	when := field(value, "when")
	if !when.Exists() {
		return true
	}
	applies, err := when.Bool()
	if err != nil {
		b.reportUndecided("when", when, "true or false")
	}
	return applies && err == nil
}

func (b *binding) readWords(value cue.Value) {
	text := func(name, wanted string, isValid func(string) bool) string {
		setting := field(value, name)
		if !setting.Exists() && name != "message" {
			return ""
		}
		text, err := setting.String()
		if err != nil || !isValid(text) {
			b.reportUndecided(name, setting, wanted)
		}
		return text
	}
	isText := func(text string) bool { return strings.TrimSpace(text) != "" }
	b.problem.Message, b.problem.Hint = text("message", "a sentence", isText), text("hint", "a sentence", isText)
	b.problem.Severity = cmp.Or(diag.Severity(text("severity", `"error" or "warning"`, func(text string) bool { return text == "error" || text == "warning" })), diag.Error)
}

// reportUndecided explains a setting that has no value of the wanted kind.
func (b *binding) reportUndecided(name string, value cue.Value, wanted string) {
	if !value.Exists() || value.Err() == nil {
		b.report(cmp.Or(value.Pos(), b.at), fmt.Sprintf("%s must be %s", name, wanted), "")
	} else if mistake, ok := b.missingFact(errors.Errors(value.Err())[0]); ok {
		b.mistakes = append(b.mistakes, mistake)
	} else {
		b.mistakes = append(b.mistakes, b.explain(b.name, value.Err())...)
	}
}

// missingFact explains an error that comes from reading a fact which the cluster does not set.
func (j *judge) missingFact(err errors.Error) (diag.Diagnostic, bool) {
	at := j.positionOf(err)
	if !readsAbsentField(err) {
		return diag.Diagnostic{}, false
	}
	for _, use := range j.mentions.find(partCluster).allUses() {
		if contains(use.node, at) {
			fact := use.of.path()
			return j.mistake(j.name, use.node.Pos(), fmt.Sprintf("this cannot be decided, since %s is not set", fact),
				"set it in the instance, or give it a default in the policy"), true
		}
	}
	return diag.Diagnostic{}, false
}

func readsAbsentField(err errors.Error) bool {
	format, _ := cuetext.Innermost(err).Msg()
	return strings.HasPrefix(format, "undefined field") || strings.HasPrefix(format, "cannot reference optional")
}

func contains(node ast.Node, at token.Pos) bool {
	return node.Pos().Filename() == at.Filename() && node.Pos().Offset() <= at.Offset() && at.Offset() < node.End().Offset()
}
