package layer

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/workspace"
)

// A stack puts layers in order: what a layer extends, depth first and each file once, then the layer.
type stack struct {
	loader *Loader
	seen   map[*Layer]bool
	open   []*Layer // the chain of extends being followed

	layers      []*Layer
	diagnostics []diag.Diagnostic
	broken      bool // a layer is missing or unreadable
}

func (s *stack) push(layer *Layer) {
	if !s.seen[layer] {
		s.seen[layer] = true
		s.open = append(s.open, layer)
		for _, link := range layer.extends {
			s.follow(link)
		}
		s.open = s.open[:len(s.open)-1]
		s.diagnostics = append(s.diagnostics, layer.Diagnostics...)
	}
	s.layers = append(s.layers, layer)
	s.broken = s.broken || layer.Root == nil
}

func (s *stack) follow(link Link) {
	layer, err := s.loader.File(link.Name)
	if err != nil {
		s.refuse(unreadable(link, err))
	} else if start := slices.Index(s.open, layer); start >= 0 {
		s.refuse(s.circle(s.open[start:]))
	} else if !s.seen[layer] {
		s.push(layer)
	}
}

func (s *stack) refuse(why diag.Diagnostic) {
	s.diagnostics = append(s.diagnostics, why)
	s.broken = true
}

// circle reports a cycle in the same words and place whichever file it was entered by.
func (s *stack) circle(layers []*Layer) diag.Diagnostic {
	first := slices.Index(layers, slices.MinFunc(layers, func(a, b *Layer) int { return strings.Compare(a.source.Path, b.source.Path) }))
	layers = slices.Concat(layers[first:], layers[:first+1])
	names := make([]string, len(layers))
	for i, layer := range layers {
		names[i] = layer.source.Name
	}
	links := layers[len(layers)-2].extends
	closing := slices.IndexFunc(links, func(link Link) bool {
		target, _ := s.loader.File(link.Name) // an unreadable file closes no cycle
		return target == layers[0]
	})
	return invalidExtends(links[closing].Span, "extends leads in a cycle: "+strings.Join(names, " extends "), "move what the files share into a layer of its own")
}

func unreadable(link Link, err error) diag.Diagnostic {
	if !errors.Is(err, fs.ErrNotExist) {
		return invalidExtends(link.Span, fmt.Sprintf("cannot read %s: %v", link.Name, cause(err)), "extends takes files")
	}
	why := invalidExtends(link.Span, "the file "+link.Name+" does not exist", "paths are relative to the file that names them")
	entries, _ := os.ReadDir(filepath.Dir(link.Name)) // only for the hint
	var names []string
	for _, entry := range entries {
		if workspace.HasInstanceExtension(entry.Name()) && entry.Name() != filepath.Base(link.Span.Source.Name) {
			names = append(names, entry.Name())
		}
	}
	if near := diag.Nearest(filepath.Base(link.Name), names); near != "" {
		entry, _ := filepath.Rel(filepath.Dir(link.Span.Source.Name), filepath.Join(filepath.Dir(link.Name), near)) // "" offers no replacement
		why.Hint, why.Replacement = diag.DidYouMean(near), filepath.ToSlash(entry)
	}
	return why
}

// cause strips the operation and the absolute path from an error of the file system.
func cause(err error) error {
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
