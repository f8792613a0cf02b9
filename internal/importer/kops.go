package importer

import (
	"fmt"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// clusterSpec returns the spec of the one Cluster among documents, with two
// more fields: its metadata, and the specs of its instanceGroups by name.
func clusterSpec(documents []*tree.Node) (*tree.Node, error) {
	var cluster *tree.Node
	for _, doc := range documents {
		if textOf(doc.Get("kind")) != "Cluster" {
			continue
		}
		if err := checkCluster(doc, cluster); err != nil {
			return nil, err
		}
		cluster = overlay(cluster, doc)
	}
	if cluster == nil {
		return nil, invalid(diag.MissingField, documents[0].Span, "the input holds no kops object of kind Cluster",
			"`kops get all NAME -o yaml` prints one with its instance groups")
	}
	spec := overlay(cluster.Get("spec"), nest(data.Keys("metadata"), cluster.Get("metadata")))
	name := textOf(cluster.Get("metadata", "name"))
	for _, doc := range documents {
		owner := doc.Get("metadata", "labels", "kops.k8s.io/cluster")
		if textOf(doc.Get("kind")) == "InstanceGroup" && (owner == nil || textOf(owner) == name) {
			spec = overlay(spec, nest(data.Keys("instanceGroups", textOf(doc.Get("metadata", "name"))), doc.Get("spec")))
		}
	}
	return spec, nil
}

func checkCluster(doc, earlier *tree.Node) error {
	version, name := doc.Get("apiVersion"), textOf(doc.Get("metadata", "name"))
	switch {
	case version != nil && !strings.HasSuffix(textOf(version), "/v1alpha2"):
		return invalid(diag.InvalidValue, version.Span, "import reads the Cluster of kops.k8s.io/v1alpha2, and this one has another apiVersion",
			"`kops get all NAME -o yaml` prints it in that version")
	case doc.Get("spec") == nil || doc.Get("spec").Kind != tree.Map:
		return invalid(diag.MissingField, doc.Span, "this Cluster has no spec", "")
	case earlier != nil && name != "" && name != textOf(earlier.Get("metadata", "name")):
		return invalid(diag.DuplicateCluster, doc.Span, fmt.Sprintf("%s is a second cluster, and an instance describes one", diag.Value(name)),
			"import each on its own")
	}
	return nil
}
