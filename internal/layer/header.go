package layer

import (
	"bytes"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/tree"
	"addgen.dev/addgen/internal/workspace"
)

// Header implements [workspace.Reader].
func (l *Loader) Header(file string) (workspace.Header, error) {
	layer, err := l.File(file)
	if err != nil {
		return workspace.Header{}, err
	}
	var header workspace.Header
	header.Path, _ = l.absolute(file) // reading it has found the working directory
	if layer.Root == nil {
		header.Unparsed = layer.source.Text
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.extended == nil {
		l.extended = map[string]bool{}
	}
	for _, link := range layer.extends {
		path, _ := l.absolute(link.Name)
		header.Extends, l.extended[path] = append(header.Extends, link.Name), true
	}
	return header, nil
}

// IsForeign implements [workspace.Reader]. There can be a whole export of such files, so the loader does not keep them.
func (l *Loader) IsForeign(file string) bool {
	layer, err := l.File(file)
	if err != nil || !layer.isForeign() {
		return false
	}
	l.forget(layer)
	return true
}

// isForeign recognises Kubernetes manifests and CUE packages of helpers.
func (l *Layer) isForeign() bool {
	if l.isLibrary {
		return true
	}
	if l.Root != nil {
		isManifest := l.Root.Get("apiVersion") != nil && l.Root.Get("kind") != nil
		return isManifest && l.Root.Get("cluster") == nil && l.Root.Get("addons") == nil
	}
	// Several documents, or more than the size limit.
	startsLine := func(key string) bool {
		return bytes.HasPrefix(l.source.Text, []byte(key)) || bytes.Contains(l.source.Text, []byte("\n"+key))
	}
	return startsLine("apiVersion:") && startsLine("kind:") && !startsLine("cluster:") && !startsLine("extends:")
}

// SetsName implements [workspace.Reader].
func (l *Loader) SetsName(file string) bool {
	defer l.track(file)()
	layer, err := l.File(file)
	return err == nil && (layer.statesName() || layer.program != nil && layer.program.SetsName())
}

// statesName reports whether the layer sets cluster.name to plain data.
func (l *Layer) statesName() bool {
	name := l.Root.Get("cluster", "name")
	return name != nil && !name.IsNull()
}

// ClusterName implements [workspace.Reader].
func (l *Loader) ClusterName(file string) string {
	layer, err := l.File(file)
	if err != nil {
		return ""
	}
	root := layer.Root
	if !layer.statesName() {
		defer l.track(file)()
		inst, _ := l.Load(file, nil, noSchema{}) // the file is read already
		root = inst.Root
	}
	if name := root.Get("cluster", "name"); name != nil {
		return spelling(name)
	}
	return ""
}

// noSchema gives no defaults.
type noSchema struct{}

func (noSchema) Complete(merged *tree.Node) func(data.Path) any {
	return func(path data.Path) any { return data.At(merged.Data(), path) }
}

func (noSchema) KeepsNull(data.Path) bool    { return false }
func (noSchema) ListRule(data.Path) ListRule { return Replace }
func (noSchema) Secret(data.Path) bool       { return true }
