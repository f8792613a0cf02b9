package cuelayer

import (
	"fmt"
	"slices"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/cuecontext"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A Mention is where a file names a field that has no final value. Only the
// schema can tell whether the field exists.
type Mention struct {
	Path data.Path
	Span diag.Span
	// Pattern, if not empty, is a constraint on the keys of the map at Path that none of them meets.
	Pattern string
	// Shared is set if the field is in a pattern or a helper, which may also serve addons that do have it.
	Shared bool
}

// MatchesAny reports whether the pattern matches one of keys. One that needs the rest of its file counts as matching.
func (m Mention) MatchesAny(keys []string) bool {
	pattern := cuecontext.New().CompileString(m.Pattern)
	return pattern.Err() != nil || matchesAny(pattern, keys)
}

func matchesAny(pattern cue.Value, keys []string) bool {
	return slices.ContainsFunc(keys, func(key string) bool { return pattern.FillPath(cue.Path{}, key).Err() == nil })
}

// mentionField records the field at path if it has no final value.
func (c *checker) mentionField(v cue.Value, path data.Path, o origin) {
	if v.IncompleteKind() == cue.ListKind && !c.is(askExists, path.Index(0)) {
		defer c.mentionBelow(v.LookupPath(cue.MakePath(cue.AnyIndex)), path.Index(0), o)
	}
	if c.is(askExists, path) {
		return
	}
	if len(o.declarations) > 0 {
		shared := !slices.ContainsFunc(o.declarations, func(field *ast.Field) bool { return c.fixed[field] })
		c.Unmatched = append(c.Unmatched, Mention{Path: path, Span: o.key, Shared: shared})
	} else if span, ok := c.imported.spanAt(v.Pos()); ok {
		c.Unmatched = append(c.Unmatched, Mention{Path: path, Span: span, Shared: true})
	}
}

// mention records a field that nothing is checked against, and those below it.
func (c *checker) mention(v cue.Value, path data.Path, o origin) {
	c.mentionField(v, path, o)
	if len(o.declarations) > 0 { // an imported schema can be vast
		c.mentionBelow(v, path, o)
	}
}

func (c *checker) mentionBelow(v cue.Value, path data.Path, o origin) {
	// A recursive definition has no end, and no setting with a schema is this deep.
	const deepest = 8
	if len(path) >= deepest || !v.Exists() {
		return
	}
	b, _ := bodyOf(v)
	for _, e := range b.entries {
		c.mention(e.value, path.Key(e.key), c.originOf(e.value, o))
	}
}

// mentionPatterns records the file's own patterns that match none of the keys of the map at path.
func (c *checker) mentionPatterns(patterns []cue.Value, keys []string, path data.Path) {
	for _, pattern := range patterns {
		if len(keys) == 0 || matchesAny(pattern, keys) {
			continue
		}
		if span, ok := c.spanAt(pattern.Pos()); ok {
			c.Unmatched = append(c.Unmatched, Mention{Path: path, Span: span, Pattern: fmt.Sprint(pattern), Shared: true})
		}
	}
}
