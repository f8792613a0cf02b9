package newaddon

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/instance/cuelayer"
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

	// These hold CUE declarations: of Addon, of the package, of #Params and of rules.
	info, helpers, params, rules []string
}

// Convert returns an addon whose export equals the manifests in sources, unless a diagnostic is an error.
func Convert(name string, sources []*diag.Source) (Package, []diag.Diagnostic, error) {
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
	c.dropServerFields()
	c.noteHooks()
	c.chooseWorkloads()
	c.extractSecrets()
	c.extractNamespace()
	c.extractImages()
	c.extractReplicas()
	c.shareLabels()
	if err := c.addFiles(); err != nil {
		return Package{}, nil, err
	}
	// CUE can be longer and deeper than the manifests were.
	for _, file := range data.SortedKeys(c.Files) {
		if parsed, why := cuelayer.Parse(diag.NewSource(file, []byte(c.Files[file]))); parsed == nil {
			return Package{}, nil, fmt.Errorf("cannot convert the manifests: %s", why.Message)
		}
	}
	return c.Package, diagnostics, nil
}

func (c *conversion) note(format string, args ...any) {
	c.Notes = append(c.Notes, fmt.Sprintf(format, args...))
}

// dropServerFields removes what `kubectl get` shows besides the manifest. The
// server refuses some of it, and kubectl's annotation repeats a Secret's data.
func (c *conversion) dropServerFields() {
	count := 0
	for _, o := range c.objects {
		metadata := o.draft.Get("metadata")
		dropped := remove(metadata.Get("annotations"), "kubectl.kubernetes.io/last-applied-configuration")
		if dropped && len(metadata.Get("annotations").Fields) == 0 {
			remove(metadata, "annotations")
		}
		if metadata.Get("uid") != nil || metadata.Get("resourceVersion") != nil {
			for _, key := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"} {
				remove(metadata, key)
			}
			remove(o.draft, "status")
			dropped = true
		}
		if dropped {
			count++
		}
	}
	if count > 0 {
		c.note("The status and metadata that a cluster added to %s are left out.", diag.Count(count, "object"))
	}
}

func (c *conversion) noteHooks() {
	var hooks []string
	for _, o := range c.objects {
		if o.draft.Get("metadata", "annotations", "helm.sh/hook") != nil {
			hooks = append(hooks, o.String())
		}
	}
	if hooks != nil {
		c.note("kubectl applies Helm's hooks like any other object. Remove those that you do not want: %s.", strings.Join(hooks, ", "))
	}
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
