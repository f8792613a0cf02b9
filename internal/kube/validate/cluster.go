package validate

import (
	"net/netip"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/schedule"
)

// A Cluster is what is known of the place where the objects will run. A check that needs a fact says nothing without it.
type Cluster struct {
	Version kube.Version
	// InstalledAPIs have the form group, group/version or group/version/Kind.
	InstalledAPIs []string
	ServiceCIDRs  []netip.Prefix
	// PodSecurity holds the enforced level by namespace, and under "*" the default.
	PodSecurity map[string]string
	Nodes       schedule.Nodes
	// Existing names objects that the cluster is known to have already.
	Existing []kube.ID
	// Renamed holds the new names of objects that a setting has renamed.
	Renamed map[kube.ID]string

	// Plain is set if the objects are manifests from anywhere, and not all that an
	// instance puts into the cluster. They may then leave out their namespace and their CRDs.
	Plain bool
	// Namespace is where plain objects land that name none. If it is empty, they share one that has no known name.
	Namespace string
}

// ClusterOf reads an instance's cluster facts, which may be nil. It passes over those that are malformed.
func ClusterOf(facts data.Map, version kube.Version) Cluster {
	cluster := Cluster{
		Version:       version,
		InstalledAPIs: data.Items[string](facts, "installedAPIs"),
		PodSecurity:   data.Entries[string](facts, "podSecurity"),
		Nodes:         schedule.NodesOf(facts),
	}
	for _, text := range data.Items[string](facts, "serviceCIDRs") {
		if prefix, err := netip.ParsePrefix(text); err == nil {
			cluster.ServiceCIDRs = append(cluster.ServiceCIDRs, prefix)
		}
	}
	return cluster
}
