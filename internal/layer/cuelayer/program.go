package cuelayer

import (
	"slices"
	"strings"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/parser"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/tree"
)

// A Program is the part of a file that is not plain data. It holds only syntax
// and plain results, so goroutines can share it, and each evaluation has a
// context of its own that is dropped afterwards.
type Program struct {
	source *diag.Source
	file   *ast.File
	// linked is complete, so building a copy of it writes nothing to the syntax.
	linked *build.Instance

	imported *importedFiles

	references   []reference
	wanted       []data.Path // the paths of references, without those below another
	helpers      helpers
	declarations []*ast.Field
	fixed        map[*ast.Field]bool // the declarations whose path is written out
	// Whether helpers read their own fields, and whether rules on whole maps, or choices between maps, may occur.
	hasInnerReads, hasMapRules, hasChoices bool
	hasExtends                             bool
	// facts are the keys that it declares under cluster, unless it may set any.
	facts       []string
	setsAnyFact bool

	values memo[*Values]
	checks memo[*Findings]
}

// compile makes the program of a pruned file. It adds extends to plain, if that lacks it.
func compile(file *ast.File, source *diag.Source, plain *tree.Node, imports *Imports) (*Program, *diag.Diagnostic) {
	p := &Program{source: source, file: file}
	p.findFacts()
	var why *diag.Diagnostic
	if p.linked, p.imported, why = imports.link(file, source); why != nil {
		return nil, why
	}
	layout := findLayout(file)
	if why := p.takeExtends(layout, plain); why != nil {
		return nil, why
	}
	uses := findUses(file)
	p.hasInnerReads = markInnerReads(uses, layout.scopes) || len(p.linked.Imports) > 0
	p.hasMapRules = slices.ContainsFunc(uses, func(u use) bool {
		_, isImport := u.ident.Node.(*ast.ImportSpec)
		return isImport || strings.HasPrefix(u.ident.Name, "match")
	})
	p.hasChoices = mayChooseMaps(file) || p.imported.hasChoices
	p.helpers = findHelpers(file, layout)
	p.redirect(uses, layout)
	p.wanted = outermost(p.references)
	p.markDeclarations()
	markEmbeddings(file)
	p.fixed = make(map[*ast.Field]bool, len(layout.fields))
	for field, at := range layout.fields {
		_, p.fixed[field] = at.path()
	}
	return p, nil
}

// isInstanceField reports whether a layer can refer to a top-level name without declaring it.
func isInstanceField(name string) bool {
	return name == "cluster" || name == "addons" || name == "extraObjects" || name == "ignore"
}

// takeExtends adds to root an extends that could not be taken out as plain data.
func (p *Program) takeExtends(layout layout, root *tree.Node) *diag.Diagnostic {
	var declarations []declaration
	for _, m := range layout.extends {
		if m.Constraint == token.ILLEGAL {
			declarations = append(declarations, m)
		}
	}
	if len(declarations) == 0 {
		return nil
	}
	list := plainReader{p.source}.field(declarations)
	if list == nil {
		why := notLiteralExtends(cuetext.SpanOf(p.source, declarations[len(declarations)-1].Label))
		return &why
	}
	root.Fields = append(root.Fields, tree.Field{Key: "extends", Node: list})
	p.hasExtends = true
	return nil
}

func notLiteralExtends(span diag.Span) diag.Diagnostic {
	why := document.Error(diag.InvalidExtends, span, "extends must be one literal list of files, without conditions or references",
		"always extend the layer, and put the condition inside it")
	why.Path = data.Keys("extends")
	return why
}

// References counts the references to instance fields.
func (p *Program) References() int { return len(p.references) }

func (p *Program) findFacts() {
	var top mapSyntax
	top.add(p.file.Decls, false)
	cluster := syntaxOf(top.fields["cluster"])
	isUnknown := func(key string) bool { return !isInstanceField(key) } // and so perhaps a misplaced fact
	p.facts, p.setsAnyFact = cluster.keys, top.opaque || cluster.opaque || slices.ContainsFunc(top.keys, isUnknown)
}

// MaySet reports whether the program's syntax lets it set a field of cluster, or a misspelling of that.
func (p *Program) MaySet(fact string) bool {
	return p.setsAnyFact || diag.Nearest(fact, p.facts) != "" || slices.Contains(p.facts, fact)
}

// SetsName reports whether the program gives cluster.name a value, or tries to.
func (p *Program) SetsName() bool {
	values := p.Start().Values(&Final{Root: &tree.Node{Kind: tree.Map}, Complete: func(data.Path) any { return nil }})
	return values.Root.Get("cluster", "name") != nil ||
		slices.ContainsFunc(values.Failures, func(f Failure) bool { return f.Path.HasPrefix(data.Keys("cluster", "name")) })
}

// A Run evaluates a program for one cluster, on one goroutine.
type Run struct {
	*Program
	ctx   *cue.Context
	value cue.Value
	input string // what value was built from
}

// Start begins the evaluation for a cluster.
func (p *Program) Start() *Run { return &Run{Program: p} }

// Values returns what the layer sets if the instance turns out as final.
func (r *Run) Values(final *Final) *Values {
	return r.values.get(view{final, r.source}, func(q *questions) (values *Values) {
		if cuepkg.Panics(func() { values = r.evaluation(q).collectValues() }) {
			values = &Values{Root: &tree.Node{Kind: tree.Map}, Failures: r.afterPanic(q)}
		}
		return values
	})
}

// Check returns the layer's constraints that final breaks.
func (r *Run) Check(final *Final) *Findings {
	return r.checks.get(view{final, r.source}, func(q *questions) (findings *Findings) {
		if cuepkg.Panics(func() { findings = r.evaluation(q).checkAll() }) {
			findings = &Findings{Breaches: r.afterPanic(q)}
		}
		return findings
	})
}

// An evaluation is the program's value for some answers about the final instance.
type evaluation struct {
	*Program
	*questions
	ctx  *cue.Context
	root cue.Value
	// filled holds the paths of values that came from other layers.
	filled map[string]bool
	// borrowed holds those of the maps that only other layers name.
	borrowed map[string]bool
	// unfilled says why a helper could not take another layer's value.
	unfilled map[string]error
}

func (r *Run) evaluation(q *questions) *evaluation {
	if input := q.scope(r.wanted); input != r.input {
		r.ctx = cuecontext.New()
		r.value, r.input = r.build(input), input
	}
	return &evaluation{
		Program: r.Program, questions: q, ctx: r.ctx, root: r.value,
		filled: map[string]bool{}, borrowed: map[string]bool{}, unfilled: map[string]error{},
	}
}

// build evaluates the file in one package with the final values. If those were
// in an outer scope, a condition that reads an unset one would spoil each let beside it.
func (r *Run) build(finalValues string) cue.Value {
	inst := *r.linked
	if len(r.references) > 0 {
		// Only a file with a package clause shows its fields to others.
		file, err := parser.ParseFile(finalName, "package final\n"+finalValues)
		if err != nil {
			return r.ctx.Encode(err)
		}
		inst.Files = []*ast.File{file, r.file} // in this order, or json.Marshal can meet a value that CUE has not finished
	}
	return r.ctx.BuildInstance(&inst)
}

// finalAt returns the final value at path, which must have one.
func (e *evaluation) finalAt(path data.Path) cue.Value {
	return e.ctx.CompileString(data.Get[string](e.ask(askText, path)))
}
