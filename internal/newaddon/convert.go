package newaddon

import (
	"errors"
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/tree"
)

// A conversion turns objects into an addon. Its steps edit the objects' drafts,
// and add to the parts of addon.cue, params.cue and rules.cue.
type conversion struct {
	Package
	name    string
	objects []*object
	// main is the workload that the common settings apply to; nil if there is none.
	main *object
	// lead is the image whose tag is the addon's version.
	lead kube.Image
	// passwords are the credentials that must not be kept under any name.
	passwords []string

	// These hold CUE declarations: of Addon, of the package, of #Params and of rules.
	info, helpers, params, rules []string
}

// Convert returns an addon whose export equals the manifests in sources, unless a diagnostic is an
// error. main names the main workload, and perhaps its container, or is empty.
func Convert(name, main string, sources []*diag.Source) (Package, []diag.Diagnostic, error) {
	c := &conversion{Package: Package{Files: map[string]string{}}, name: name}
	manifests, diagnostics := readObjects(sources)
	for _, read := range manifests {
		o, mistakes := newObject(read)
		c.objects, diagnostics = append(c.objects, o), append(diagnostics, mistakes...)
	}
	if diag.HasErrors(diagnostics) {
		return Package{}, diagnostics, nil
	}
	c.info = []string{"summary: " + quote("The objects of "+name)}
	c.dropRepeats()
	if c.dropHooks(); len(c.objects) == 0 {
		span, _ := manifests[0].Origin.Locate(nil, false)
		return Package{}, append(diagnostics, document.Error(diag.NoObjects, span, "the manifests hold only test, delete and rollback hooks", "")), nil
	}
	c.dropByProducts()
	c.dropServerFields()
	if err := c.chooseMain(main); err != nil {
		return Package{}, nil, err
	}
	c.findPasswords()
	c.moveCredentials()
	c.extractBundles()
	c.extractSecrets()
	c.extractNamespace()
	c.extractImages()
	c.extractCredentials()
	c.shareLabels()
	if err := errors.Join(c.addDefinitions(), c.addFiles()); err != nil {
		return Package{}, nil, err
	}
	return c.Package, diagnostics, nil
}

func (c *conversion) note(format string, args ...any) {
	c.Notes = data.AppendNew(c.Notes, fmt.Sprintf(format, args...))
}

// shareLabels names the labels that all labelled objects have, so that they are written once.
func (c *conversion) shareLabels() {
	var common []tree.Field
	labelled := 0
	for _, o := range c.objects {
		labels := o.draft.Get("metadata", "labels")
		if labels == nil || o.isCRD() {
			continue
		}
		labelled++
		if labelled == 1 {
			common = slices.Clone(labels.Fields)
		}
		common = slices.DeleteFunc(common, func(label tree.Field) bool { return !hasLabel(labels, label) })
	}
	if labelled < 2 || len(common) < 2 {
		return
	}
	c.helpers = append(c.helpers, "// The labels that the objects share. Selectors repeat theirs, since those cannot change.\n_labels: "+
		source(&tree.Node{Kind: tree.Map, Fields: common}))
	for _, o := range c.objects {
		o.draft.Walk(nil, func(path data.Path, node *tree.Node) bool {
			if keyAt(path, 0) == "labels" && keyAt(path, 1) == "metadata" {
				embedLabels(node, common)
			}
			return !o.isCRD()
		})
	}
}

func hasLabel(labels *tree.Node, label tree.Field) bool {
	text, isString := label.Node.Value.(string)
	own := labels.Get(label.Key)
	return isString && !hasHole(text) && own != nil && own.Value == text
}

func embedLabels(labels *tree.Node, common []tree.Field) {
	if slices.ContainsFunc(common, func(label tree.Field) bool { return !hasLabel(labels, label) }) {
		return
	}
	for _, label := range common {
		remove(labels, label.Key)
	}
	if len(labels.Fields) == 0 {
		*labels = tree.Node{Value: expression("_labels")}
	} else {
		labels.Fields = slices.Insert(labels.Fields, 0, tree.Field{Node: &tree.Node{Value: declaration("_labels")}})
	}
}
