package importer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/tree"
)

// read returns the documents of the input, each a map, lowest layer first.
func (r *run) read() ([]*tree.Node, error) {
	var roots []*tree.Node
	for _, path := range r.Paths {
		files, err := r.filesAt(path)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			documents, err := r.readFile(file)
			if err != nil {
				return nil, err
			}
			roots = append(roots, documents...)
		}
	}
	if len(roots) == 0 {
		return nil, fmt.Errorf("found no readable YAML or JSON file in %s", diag.AllOf(r.Paths))
	}
	return roots, nil
}

func (r *run) filesAt(path string) ([]string, error) {
	if !isDirectory(path) {
		return []string{path}, nil
	}
	if variables := filepath.Join(path, "group_vars"); r.From == Kubespray && isDirectory(variables) {
		r.note(Remark, nil, diag.Span{}, fmt.Sprintf("only group_vars is read in %s, not the variables of host_vars or of a hosts file", path))
		path = variables
	}
	return r.filesUnder(path, 0)
}

// deepestDirectory ends a search that links lead in a circle.
const deepestDirectory = 8

// filesUnder lists files by name, but those of Ansible's group "all" first, as every other group overrides it.
func (r *run) filesUnder(dir string, depth int) ([]string, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var first, rest []string
	for _, entry := range entries {
		name, extension := entry.Name(), filepath.Ext(entry.Name())
		found := []string{filepath.Join(dir, name)}
		switch {
		case name[0] == '.' || strings.HasSuffix(name, "~"):
			continue
		case isDirectory(found[0]) && depth == deepestDirectory:
			return nil, fmt.Errorf("%s is more than %d directories deep", found[0], deepestDirectory)
		case isDirectory(found[0]):
			if found, err = r.filesUnder(found[0], depth+1); err != nil {
				return nil, err
			}
		case !slices.Contains([]string{".yml", ".yaml", ".json"}, extension) && (extension != "" || r.From != Kubespray):
			continue
		}
		if r.From == Kubespray && depth == 0 && strings.TrimSuffix(name, extension) == "all" {
			first = append(first, found...)
		} else {
			rest = append(rest, found...)
		}
	}
	return append(first, rest...), nil
}

func isDirectory(path string) bool {
	info, err := os.Stat(path)
	return path != "-" && err == nil && info.IsDir()
}

// readFile returns a file's documents. A file with none gives an empty map.
func (r *run) readFile(name string) ([]*tree.Node, error) {
	source, err := manifest.Open(name, r.Stdin)
	if err != nil {
		return nil, err
	}
	if bytes.HasPrefix(source.Text, []byte(vaultHeader)) {
		r.note(NotCarried, nil, source.Span(0, 0), "the whole file is encrypted; give it as <(ansible-vault view FILE)")
		return nil, nil
	}
	var documents []document.Document
	if json.Valid(source.Text) {
		documents = append(documents, document.JSON(source))
	} else {
		documents = document.ForeignYAML(source)
	}
	var roots []*tree.Node
	for _, doc := range documents {
		switch {
		case len(doc.Diagnostics) > 0:
			return nil, invalidInput(doc.Diagnostics)
		case doc.Root.Kind == tree.Map:
			roots = append(roots, doc.Root)
		case doc.Root.Kind == tree.List && r.From == Kops: // as `kops get -o json` prints
			roots = append(roots, doc.Root.Items...)
		case !doc.Root.IsNull():
			return nil, invalid(diag.WrongType, doc.Root.Span,
				fmt.Sprintf("the file holds %s, not a map of %s settings", diag.TypeOf(doc.Root.Data()), r.From), "")
		}
	}
	if len(roots) == 0 {
		roots = append(roots, &tree.Node{Kind: tree.Map, Span: source.Span(0, 0)})
	}
	return roots, nil
}
