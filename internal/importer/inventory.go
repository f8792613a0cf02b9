package importer

import (
	"cmp"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

// The groups that kubespray gives a meaning.
const (
	everyHost    = "all"
	controlPlane = "kube_control_plane"
	workers      = "kube_node"
)

// An inventory is Ansible's hosts and groups, and the variables of each.
type inventory struct {
	// hosts are the direct members of each group, and children and parents its relatives.
	hosts, children, parents map[string][]string
	// groups are the groups that list each host.
	groups map[string][]string
	// ofGroups apply to many hosts, and ofHosts to one.
	ofGroups []variables
	ofHosts  map[string][]variables
	// depth ranks the groups' variables.
	depth map[string]int
}

// variables are those of one file, or of one group or host in a file of hosts.
type variables struct {
	fields []tree.Field
	// argument is the position of the path that led to them. Within one, Ansible's precedence decides.
	argument, precedence int
	group                string
}

// Ansible's precedence, from the lowest.
const (
	ofListedGroup = iota
	ofGroupFile
	ofListedHost
	ofHostFile
)

// clusterVariables returns what kubespray's addon roles see, which run on the first control-plane
// node, with one more variable: node_pools. Where the files name no such node, all groups' variables count.
func clusterVariables(arguments [][]*tree.Node) (*tree.Node, error) {
	v := inventory{
		hosts: map[string][]string{}, children: map[string][]string{}, parents: map[string][]string{},
		groups: map[string][]string{}, ofHosts: map[string][]variables{},
	}
	for _, child := range []string{controlPlane, workers, "calico_rr"} {
		v.link("k8s_cluster", child)
	}
	for i, documents := range arguments {
		for _, doc := range documents {
			if err := v.add(doc, i); err != nil {
				return nil, err
			}
		}
	}
	v.depth = v.depths()
	first := ""
	if hosts := v.members(controlPlane); len(hosts) > 0 {
		first = hosts[0]
	}
	root := &tree.Node{Kind: tree.Map, Fields: v.variablesOf(first)}
	return overlay(root, nest(data.Keys("node_pools"), v.nodePools())), nil
}

// groupName gives today's name for one of kubespray's older ones.
func groupName(name string) string {
	return cmp.Or(map[string]string{"kube-master": controlPlane, "kube-node": workers, "k8s-cluster": "k8s_cluster", "calico-rr": "calico_rr"}[name], name)
}

func (v *inventory) link(parent, child string) {
	v.children[parent], v.parents[child] = append(v.children[parent], child), append(v.parents[child], parent)
}

func (v *inventory) add(doc *tree.Node, argument int) error {
	switch group, host := ownerIn(doc.Span.File(), "group_vars"), ownerIn(doc.Span.File(), "host_vars"); {
	case host != "":
		v.ofHosts[host] = append(v.ofHosts[host], variables{doc.Fields, argument, ofHostFile, ""})
	case group == "" && listsHosts(doc):
		return v.addGroups(doc, everyHost, argument)
	default:
		v.ofGroups = append(v.ofGroups, variables{doc.Fields, argument, ofGroupFile, groupName(group)})
	}
	return nil
}

// ownerIn returns the group or host that a file under a directory of this name is for.
func ownerIn(file, directory string) string {
	_, rest, _ := strings.Cut("/"+filepath.ToSlash(file), "/"+directory+"/")
	owner, _, isDirectory := strings.Cut(rest, "/")
	if !isDirectory && hasDataExtension(owner) {
		return strings.TrimSuffix(owner, filepath.Ext(owner))
	}
	return owner
}

// listsHosts tells a file of hosts, whose keys are groups, from one of variables.
func listsHosts(doc *tree.Node) bool {
	isGroup := func(field tree.Field) bool {
		return cmp.Or(field.Node.Get("hosts"), field.Node.Get("vars"), field.Node.Get("children")) != nil
	}
	return slices.ContainsFunc(doc.Fields, isGroup) && !slices.ContainsFunc(doc.Fields, func(field tree.Field) bool { return !isGroup(field) && !isEmpty(field.Node) })
}

func (v *inventory) addGroups(groups *tree.Node, parent string, argument int) error {
	for _, field := range fieldsOf(groups) {
		name := groupName(field.Key)
		if name != everyHost {
			v.link(parent, name)
		}
		v.ofGroups = append(v.ofGroups, variables{fieldsOf(field.Node.Get("vars")), argument, ofListedGroup, name})
		for _, entry := range fieldsOf(field.Node.Get("hosts")) {
			hosts, err := hostsNamed(entry.Key)
			if err != nil {
				return invalid(diag.InvalidValue, setting{node: entry.Node}.span(), err.Error(), "")
			}
			v.hosts[name] = append(v.hosts[name], hosts...)
			for _, host := range hosts {
				v.groups[host] = append(v.groups[host], name)
				v.ofHosts[host] = append(v.ofHosts[host], variables{entry.Node.Fields, argument, ofListedHost, ""})
			}
		}
		if err := v.addGroups(field.Node.Get("children"), name, argument); err != nil {
			return err
		}
	}
	return nil
}

// reach returns names and all that links lead to from them, each once and the nearest first.
func reach(links map[string][]string, names ...string) []string {
	var found []string
	seen := map[string]bool{}
	for queue := slices.Clone(names); len(queue) > 0; queue = queue[1:] {
		if name := queue[0]; !seen[name] {
			seen[name], found, queue = true, append(found, name), append(queue, links[name]...)
		}
	}
	return found
}

// members returns the hosts of a group and of its children.
func (v *inventory) members(group string) []string {
	var hosts []string
	for _, name := range reach(v.children, group) {
		hosts = append(hosts, v.hosts[name]...)
	}
	return reach(nil, hosts...)
}

// depths returns how far each group lies below "all", by the longest way.
func (v *inventory) depths() map[string]int {
	depths := map[string]int{everyHost: 0}
	var visit func(group string) int
	visit = func(group string) int {
		if _, known := depths[group]; !known {
			depths[group] = 1 // also ends a circle
			for _, parent := range v.parents[group] {
				depths[group] = max(depths[group], visit(parent)+1)
			}
		}
		return depths[group]
	}
	for _, layer := range v.ofGroups {
		visit(layer.group)
	}
	return depths
}

// variablesOf layers a host's variables as Ansible does: a later one replaces an earlier one whole.
// With names, it returns only those.
func (v *inventory) variablesOf(host string, names ...string) []tree.Field {
	groups := append(reach(v.parents, v.groups[host]...), everyHost, "")
	layers := slices.DeleteFunc(slices.Clone(v.ofGroups), func(layer variables) bool { return host != "" && !slices.Contains(groups, layer.group) })
	layers = append(layers, v.ofHosts[host]...)
	slices.SortStableFunc(layers, func(a, b variables) int {
		return cmp.Or(cmp.Compare(a.argument, b.argument), cmp.Compare(a.precedence, b.precedence), cmp.Compare(v.depth[a.group], v.depth[b.group]), cmp.Compare(a.group, b.group))
	})
	final := map[string]tree.Field{}
	for _, layer := range layers {
		for _, field := range layer.fields {
			if names == nil || slices.Contains(names, field.Key) {
				final[field.Key] = field
			}
		}
	}
	return slices.SortedFunc(maps.Values(final), func(a, b tree.Field) int { return cmp.Compare(a.Key, b.Key) })
}

// nodePools counts the nodes that are alike, under the name of the first. It returns nil if there are none.
func (v *inventory) nodePools() *tree.Node {
	var fields []tree.Field
	counts := map[string]*tree.Node{}
	for _, host := range reach(nil, append(v.members(controlPlane), v.members(workers)...)...) {
		groups := reach(v.parents, v.groups[host]...)
		pool := overlay(
			tree.FromData(data.Map{"control_plane": slices.Contains(groups, controlPlane), "worker": slices.Contains(groups, workers)}),
			&tree.Node{Kind: tree.Map, Fields: v.variablesOf(host, "node_labels", "node_taints")})
		key := string(data.AppendKey(nil, pool.Data()))
		if counts[key] == nil {
			counts[key] = &tree.Node{Value: int64(0)}
			fields = append(fields, tree.Field{Key: host, Node: overlay(pool, nest(data.Keys("nodes"), counts[key]))})
		}
		counts[key].Value = data.Get[int64](counts[key].Value) + 1
	}
	if fields == nil {
		return nil
	}
	return &tree.Node{Kind: tree.Map, Fields: fields}
}
