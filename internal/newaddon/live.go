package newaddon

import (
	"encoding/json"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/diff"
	"addgen.dev/addgen/internal/tree"
)

const lastApplied = "kubectl.kubernetes.io/last-applied-configuration"

// isLive reports whether the object was read from a cluster. A status alone does not say so: generators write one into CRDs.
func (o *object) isLive() bool {
	return o.draft.Get("metadata", "uid") != nil || o.draft.Get("metadata", "resourceVersion") != nil
}

// dropByProducts leaves out what a cluster made for itself, such as a Deployment's pods, unless that is all there is.
func (c *conversion) dropByProducts() {
	var dropped []string
	kept := slices.DeleteFunc(slices.Clone(c.objects), func(o *object) bool {
		isByProduct := o.isLive() && diff.IsByProduct(o.ID, o.original)
		if isByProduct {
			dropped = append(dropped, o.String())
		}
		return isByProduct
	})
	if dropped != nil && len(kept) > 0 {
		c.objects = kept
		c.note("What the cluster or a controller made is left out: %s.", diag.AllOf(dropped))
	}
}

// dropServerFields removes what `kubectl get` shows besides the manifest. The
// server refuses some of it, and kubectl's annotation repeats a Secret's data.
func (c *conversion) dropServerFields() {
	count := 0
	for _, o := range c.objects {
		metadata := o.draft.Get("metadata")
		dropped := remove(metadata.Get("annotations"), lastApplied)
		if o.isLive() {
			for _, key := range []string{"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink", "ownerReferences"} {
				remove(metadata, key)
			}
			remove(o.draft, "status")
			c.dropAssigned(o)
			dropped = true
		}
		if dropped {
			count++
			if annotations := metadata.Get("annotations"); annotations != nil && len(annotations.Fields) == 0 {
				remove(metadata, "annotations")
			}
		}
	}
	if count > 0 {
		c.note("The status and metadata that a cluster added to %s are left out.", diag.Count(count, "object"))
	}
}

// dropAssigned removes the values that hold only in the object's own cluster, unless kubectl recorded them as the user's.
func (c *conversion) dropAssigned(o *object) {
	var applied any
	_ = json.Unmarshal([]byte(data.Get[string](o.original, "metadata", "annotations", lastApplied)), &applied) // without it, none is
	var doubts []string
	o.draft.Walk(nil, func(path data.Path, node *tree.Node) bool {
		node.Fields = slices.DeleteFunc(node.Fields, func(field tree.Field) bool {
			at := path.Key(field.Key)
			isAssigned, mayBeMeant := o.assigned(at)
			if isAssigned = isAssigned && data.At(applied, at) == nil; isAssigned && mayBeMeant && applied == nil {
				doubts = append(doubts, at.String())
			}
			return isAssigned
		})
		return !isSchema(path)
	})
	if doubts != nil {
		c.note("%s has lost what a cluster usually assigns: %s. If you chose that yourself, set it with a patch.", o, diag.AllOf(doubts))
	}
}

// assigned reports whether a cluster fills in a field, and whether people also set it.
func (o *object) assigned(at data.Path) (isAssigned, mayBeMeant bool) {
	key, spec := at.LastKey(), o.original["spec"]
	if parent := keyAt(at, 1); keyAt(at, 2) == "metadata" && (parent == "annotations" || parent == "labels") {
		return diff.IsAssignedKey(o.ID, key), false
	}
	if key == "caBundle" {
		isInjector := func(annotation string) bool { return strings.Contains(annotation, "/inject-ca") }
		return slices.ContainsFunc(data.SortedKeys(data.Get[data.Map](o.original, "metadata", "annotations")), isInjector), false
	}
	switch o.Group + "/" + o.Kind + " " + keyAt(at, 1) + "." + key {
	case "/Service spec.clusterIP", "/Service spec.clusterIPs":
		return data.Get[string](spec, "clusterIP") != "None", key == "clusterIP"
	case "/Service ports.nodePort", "/Service spec.healthCheckNodePort":
		return data.Get[string](spec, "type") == "LoadBalancer", true
	case "/PersistentVolumeClaim spec.volumeName", "/Pod spec.nodeName", "/ServiceAccount .secrets":
		return true, true
	case "batch/Job spec.selector":
		return !data.Get[bool](spec, "manualSelector"), false
	}
	return len(at) == 2 && at[0].Key == "metadata" && key == "finalizers", true
}
