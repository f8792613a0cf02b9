// Package policy checks objects against a project's own constraints, which are plain CUE.
//
// It takes objects and cluster facts, and knows nothing of instances. CUE alone would
// pass much in silence, since unification adds what an object lacks and takes a
// misspelled optional field for an absent one. So an object must hold all that a
// policy asks for, and the fields that a policy names are held against the kinds' types.
package policy

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/build"
	"cuelang.org/go/cue/cuecontext"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/cuetext"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/memo"
	"addgen.dev/addgen/internal/workspace"
)

// topField holds the policies by name.
const topField = "Policies"

const formHint = "write each policy as `Policies: NAME: {...}`"

// A Package is a project's policies/. It is safe for concurrent use, and nil has no policies.
type Package struct {
	loader cuepkg.Loader
	syntax *build.Instance
	// read has the names that its references use.
	read map[string]bool
	// mistakes are those that no cluster is needed to see.
	mistakes []diag.Diagnostic
	policies []*policy
	// track notes that a file is being evaluated, until done is called.
	track func(file string) (done func())
	// lock guards the CUE context.
	lock   sync.Mutex
	spares sync.Pool
}

// A policy is an entry of Policies, before it has a cluster's facts.
type policy struct {
	*Package
	name  string
	value cue.Value
	path  cue.Path
	at    token.Pos
	views views
	// bodies are the struct literals that declare it.
	bodies []*ast.StructLit
	reads  reads
	// idleTests are the mistakes in its helpers.
	idleTests []diag.Diagnostic

	bindings memo.Cache[*binding]
	judges   memo.Cache[*judge]
}

// Load reads the policies of a project, whose files may import from it and from a library.
// It returns nil if the directory holds something else.
// It tells track of each evaluation that follows, since any may run away.
func Load(project, library cuepkg.Module, track func(file string) (done func())) *Package {
	p := &Package{loader: cuepkg.Loader{Modules: []cuepkg.Module{library, project}}, track: track}
	direct, _ := fs.Glob(project.FS, workspace.PoliciesDir+"/*.cue") // the pattern is valid
	var err error
	if p.syntax, err = p.loader.Load(project, workspace.PoliciesDir); direct == nil || errors.Is(err, cuepkg.ErrEmpty) {
		if p.mistakes = p.checkSubdirectories(project); p.mistakes == nil {
			return nil
		}
		return p
	} else if err != nil {
		p.mistakes = p.explain("", err)
		return p
	}
	emptied := p.checkEmptied()
	if len(emptied) == len(p.syntax.Files) {
		p.mistakes = emptied
		return p
	} else if p.syntax.PkgName != workspace.PoliciesDir && !slices.ContainsFunc(topFields(p.syntax), isNearTop) {
		return nil // the directory is another tool's, or holds layers
	}
	root := cuecontext.New().BuildInstance(p.syntax)
	if p.mistakes = p.explain("", root.Validate(), root.Err()); p.mistakes == nil {
		p.mistakes = slices.Concat(emptied, p.checkTop(), p.checkSubdirectories(project))
		p.readPolicies(root.LookupPath(cue.MakePath(cue.Str(topField))))
	}
	return p
}

func topFields(instance *build.Instance) (fields []*ast.Field) {
	for _, file := range instance.Files {
		fields = append(fields, cuetext.FieldsIn(&ast.StructLit{Elts: file.Decls})...)
	}
	return fields
}

func isNearTop(field *ast.Field) bool {
	name := cuetext.LabelOf(field)
	return strings.EqualFold(name, "policy") || diag.Misspelled(name, []string{topField}) != ""
}

// checkEmptied finds the files that declare nothing, not even their package. Beside others, one with comments may be turned off on purpose.
func (p *Package) checkEmptied() (mistakes []diag.Diagnostic) {
	hasOthers := slices.ContainsFunc(p.syntax.Files, func(file *ast.File) bool { return len(file.Decls) > 0 })
	for _, file := range p.syntax.Files {
		if len(file.Decls) == 0 {
			found := p.mistake("", token.NoPos, "this file declares nothing", "restore it or remove it; to keep it, write `package policies` in it")
			if found.Span = (diag.Span{Source: p.loader.Source(file.Filename)}); hasOthers && len(bytes.TrimSpace(found.Span.Source.Text)) > 0 {
				found.Severity, found.Code = diag.Warning, diag.SuspiciousPolicy
			}
			mistakes = append(mistakes, found)
		}
	}
	return mistakes
}

// checkTop finds the fields of the package that were meant to count, and do not.
func (p *Package) checkTop() (mistakes []diag.Diagnostic) {
	for _, field := range topFields(p.syntax) {
		name, at := cuetext.LabelOf(field), field.Label.Pos()
		isUsed := slices.ContainsFunc(p.syntax.Files, func(file *ast.File) bool { return cuetext.RefersTo(file, name) })
		looksLikePolicy := slices.ContainsFunc(cuetext.FieldsIn(field.Value), func(inner *ast.Field) bool { return slices.Contains(parts, cuetext.LabelOf(inner)) })
		switch {
		case name == topField || cuetext.IsHelperName(name):
		case name == partCluster:
			mistakes = append(mistakes, p.mistake("", at, "nothing fills in cluster here", "declare `cluster: _` in each policy that reads it"))
		case !isUsed && (isNearTop(field) || looksLikePolicy):
			mistakes = append(mistakes, p.mistake("", at, "nothing reads "+name, formHint))
		}
	}
	return mistakes
}

// checkSubdirectories finds the policies that are in another package, which this one does not import.
func (p *Package) checkSubdirectories(project cuepkg.Module) (mistakes []diag.Diagnostic) {
	_ = fs.WalkDir(project.FS, workspace.PoliciesDir, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() && workspace.IsHidden(entry.Name()) {
			return fs.SkipDir
		}
		if path.Dir(name) == workspace.PoliciesDir || path.Ext(name) != ".cue" || p.loader.Source(project.NameOf(name)) != nil {
			return nil
		}
		other := &Package{loader: cuepkg.Loader{Modules: p.loader.Modules}}
		if instance, err := other.loader.Load(project, path.Dir(name)); err == nil {
			for _, field := range topFields(instance) {
				if cuetext.LabelOf(field) == topField && field.Pos().Filename() == project.NameOf(name) {
					mistakes = append(mistakes, other.mistake("", field.Pos(), "nothing reads a subdirectory's Policies", "move the file up into policies/, or import its package there"))
					return fs.SkipDir
				}
			}
		}
		return nil
	})
	return mistakes
}

var validName = memo.Regexp(`^[a-z][a-z0-9]*(-[a-z0-9]+)*$`)

func (p *Package) readPolicies(all cue.Value) {
	if !all.Exists() {
		if !diag.HasErrors(p.mistakes) {
			p.mistakes = append(p.mistakes, p.mistake("", token.NoPos, "the package has no field Policies", formHint+", or `Policies: {}` for none"))
		}
		return
	}
	if all.Kind() != cue.StructKind && all.Err() == nil {
		p.mistakes = append(p.mistakes, p.mistake("", all.Pos(), "Policies must be a map by name", formHint))
		return
	}
	entries, err := all.Fields(cue.Optional(true))
	p.mistakes = append(p.mistakes, p.explain("", all.Err(), err)...)
	p.read = namesRead(p.syntax)
	reads, seen := findReads(p.syntax), views{viewOf(p.syntax.Files, p.read)}.of(topField)
	for err == nil && entries.Next() {
		name, value := entries.Selector().Unquoted(), entries.Value()
		_, isTaken := diag.Code(name).Info()
		switch {
		case !validName().MatchString(name):
			p.mistakes = append(p.mistakes, p.mistake("", value.Pos(), fmt.Sprintf("%q cannot name a policy", name), "the name is its code: use lower-case words joined by hyphens"))
		case isTaken:
			p.mistakes = append(p.mistakes, p.mistake("", value.Pos(), fmt.Sprintf("%q cannot name a policy, since it is a code of addgen's own", name), "rename it"))
		default:
			read := &policy{
				Package: p, name: name, value: value, path: cue.MakePath(cue.Str(topField), entries.Selector()), at: value.Pos(),
				views: seen.of(name), bodies: p.bodiesOf(name, value), reads: reads.of(name),
			}
			read.idleTests, p.policies = read.checkAssertions(), append(p.policies, read)
		}
	}
}
