package importer

import (
	"bytes"
	"encoding/json"
	"errors"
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

// read returns the documents that each path leads to, each a map, lowest layer first.
func (r *run) read() ([][]*tree.Node, error) {
	arguments := make([][]*tree.Node, len(r.Paths))
	for i, path := range r.Paths {
		var err error
		if arguments[i], err = r.readPath(path); err != nil {
			return nil, err
		}
	}
	if len(slices.Concat(arguments...)) == 0 {
		return nil, fmt.Errorf("found no readable YAML or JSON file in %s", diag.AllOf(r.Paths))
	}
	return arguments, nil
}

func (r *run) readPath(path string) ([]*tree.Node, error) {
	if r.From == Kubespray && len(variableDirectories(path)) > 0 {
		return r.readInventory(path)
	}
	documents, err := r.readAll(path)
	if err != nil || r.From != Kubespray || path == "-" || isDirectory(path) || !slices.ContainsFunc(documents, listsHosts) {
		return documents, err
	}
	// Ansible reads the variables beside a file of hosts, unless they come in their own turn.
	dir := filepath.Dir(path)
	beside, err := r.readAll(slices.DeleteFunc(variableDirectories(dir), func(name string) bool {
		return slices.ContainsFunc(r.Paths, func(given string) bool { return filepath.Clean(given) == dir || filepath.Clean(given) == name })
	})...)
	return append(documents, beside...), err
}

func variableDirectories(dir string) []string {
	return slices.DeleteFunc([]string{filepath.Join(dir, "group_vars"), filepath.Join(dir, "host_vars")}, func(name string) bool { return !isDirectory(name) })
}

// readInventory reads a directory's variables and its files of hosts. It passes over the scripts and credentials that lie there too.
func (r *run) readInventory(dir string) ([]*tree.Node, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var hosts []*tree.Node
	for _, entry := range entries {
		name := filepath.Join(dir, entry.Name())
		if isDirectory(name) || !r.takes(entry.Name()) || filepath.Ext(name) == "" && entry.Name() != "hosts" && entry.Name() != "inventory" {
			continue
		}
		documents, err := r.readFile(name)
		if unreadable, ok := errors.AsType[invalidInput](err); ok && unreadable[0].Code == diag.WrongType { // a playbook
			continue
		} else if err != nil {
			return nil, err
		}
		hosts = append(hosts, slices.DeleteFunc(documents, func(doc *tree.Node) bool { return !listsHosts(doc) })...)
	}
	variables, err := r.readAll(variableDirectories(dir)...)
	return append(hosts, variables...), err
}

// readAll returns the documents of files and directories.
func (r *run) readAll(paths ...string) ([]*tree.Node, error) {
	var roots []*tree.Node
	for _, path := range paths {
		files, err := r.filesUnder(path, 0)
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
	return roots, nil
}

// deepestDirectory ends a search that links lead in a circle.
const deepestDirectory = 8

// filesUnder lists a file, or a directory's by name, but those of Ansible's group "all" first, as every other group overrides it.
func (r *run) filesUnder(path string, depth int) ([]string, error) {
	if !isDirectory(path) {
		return []string{path}, nil
	}
	if depth > deepestDirectory {
		return nil, fmt.Errorf("%s is more than %d directories deep", path, deepestDirectory)
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, err
	}
	var first, rest []string
	for _, entry := range entries {
		name := entry.Name()
		below := filepath.Join(path, name)
		// A host's name has dots of its own.
		if isHidden(name) || !r.takes(name) && !isDirectory(below) && filepath.Base(path) != "host_vars" {
			continue
		}
		found, err := r.filesUnder(below, depth+1)
		if err != nil {
			return nil, err
		}
		if r.From == Kubespray && depth == 0 && strings.TrimSuffix(name, filepath.Ext(name)) == everyHost {
			first = append(first, found...)
		} else {
			rest = append(rest, found...)
		}
	}
	return append(first, rest...), nil
}

func isHidden(name string) bool { return name[0] == '.' || strings.HasSuffix(name, "~") }

func hasDataExtension(name string) bool {
	return slices.Contains([]string{".yml", ".yaml", ".json"}, filepath.Ext(name))
}

// takes reports whether the tool would read a file of this name in a directory.
func (r *run) takes(name string) bool {
	return !isHidden(name) && (hasDataExtension(name) || r.From == Kubespray && (filepath.Ext(name) == "" || filepath.Ext(name) == ".ini"))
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
		r.note(Lost, nil, source.Span(0, 0), "the whole file is encrypted; give it as <(ansible-vault view FILE)")
		return nil, nil
	}
	if r.From == Kubespray && isINI(source) {
		root, err := readINI(source)
		return []*tree.Node{root}, err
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
