package newaddon

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/tree"
)

// sideJobs are the ends of words in the names of workloads, containers and images that serve the real thing.
var sideJobs = strings.Fields(`proxy sidecar reloader exporter metrics webhook injector dashboard frontend backend
	console deployer installer cleaner cleanup certgen`)

// chooseMain picks the container whose workload is the main one, and whose tag is the version.
// The user may have asked for one, as [KIND/]WORKLOAD[/CONTAINER].
func (c *conversion) chooseMain(wanted string) error {
	candidates := slices.DeleteFunc(c.containers(), func(found container) bool { return found.isInit })
	if slices.ContainsFunc(candidates, container.staysUp) {
		candidates = slices.DeleteFunc(candidates, func(found container) bool { return !found.staysUp() })
	}
	c.rank(candidates)
	chosen := slices.IndexFunc(candidates, func(found container) bool { return wanted == "" || found.answersTo(wanted) })
	switch {
	case chosen < 0 && wanted != "":
		return noSuchMain(wanted, candidates)
	case chosen < 0:
		return nil
	}
	lead := candidates[chosen]
	c.lead = lead.image
	if image := (kube.Image{Repository: c.lead.Repository, Tag: c.lead.Tag}); lead.staysUp() {
		c.main = lead.owner
		c.declareWorkloads(candidates)
		c.note("The main workload is %s, and the main image is %s.", lead.owner, image)
	} else {
		c.note("The main image is %s.", image)
	}
	if len(candidates) > 1 && wanted == "" {
		c.note("If that is wrong, remove the addon, and convert again with --main WORKLOAD or --main WORKLOAD/CONTAINER.")
	}
	return nil
}

func (o *object) hasReplicas() bool {
	return o.Group == "apps" && (o.Kind == "Deployment" || o.Kind == "StatefulSet")
}

func (o *object) isDaemonSet() bool { return o.Group == "apps" && o.Kind == "DaemonSet" }

func (c container) staysUp() bool { return c.owner.hasReplicas() || c.owner.isDaemonSet() }

func (c container) answersTo(wanted string) bool {
	return slices.ContainsFunc([]string{c.owner.Name, c.owner.String(), strings.ToLower(c.owner.String())}, func(workload string) bool {
		return wanted == workload || wanted == workload+"/"+c.name
	})
}

func noSuchMain(wanted string, candidates []container) error {
	var workloads, containers []string
	for _, found := range candidates {
		workloads = data.AppendNew(workloads, found.owner.Name)
		if found.answersTo(path.Dir(wanted)) {
			containers = append(containers, found.name)
		}
	}
	switch {
	case containers != nil:
		return fmt.Errorf("--main names no container of %s; it takes %s", path.Dir(wanted), diag.OneOf(containers))
	case workloads != nil:
		return fmt.Errorf("--main takes %s, not %q", diag.OneOf(workloads), wanted)
	}
	return fmt.Errorf("--main names %q, but the manifests hold no workload", wanted)
}

// rank sorts containers by how likely each is to run the software that the addon is named after.
func (c *conversion) rank(candidates []container) {
	// A project's own images come from one place, with one tag, and run in most of its workloads.
	workloadsOf := map[kube.Image]map[*object]bool{}
	for _, found := range candidates {
		if workloadsOf[release(found.image)] == nil {
			workloadsOf[release(found.image)] = map[*object]bool{}
		}
		workloadsOf[release(found.image)][found.owner] = true
	}
	ranks := map[*tree.Node][]int{}
	for _, found := range candidates {
		o, program := found.owner, path.Base(found.image.Repository)
		pod, _ := kube.PodTemplatePath(o.ID)
		ranks[found.draft] = []int{
			first(o.Name == c.name),
			first(data.At(o.original, pod.Key("metadata", "annotations", "kubectl.kubernetes.io/default-container")) == found.name && o.Name == c.name),
			first(!found.isCSISidecar() && !c.isSideJob(program) && !c.isSideJob(found.name)),
			first(program == c.name),
			-c.wordsIn(found.image.Repository + " " + found.name),
			first(!c.isSideJob(o.Name)),
			first(!isOfficial(found.image)),
			-len(workloadsOf[release(found.image)]),
			first(strings.TrimPrefix(found.image.Tag, "v") == strings.TrimPrefix(data.Get[string](o.original, "metadata", "labels", versionLabel), "v")),
			first(o.hasReplicas()),
			first(program == path.Base(path.Dir(found.image.Repository))),
			-c.wordsIn(o.Name),
			len(o.Name),
		}
	}
	slices.SortStableFunc(candidates, func(a, b container) int { return slices.Compare(ranks[a.draft], ranks[b.draft]) })
}

// first sorts true before false.
func first(b bool) int {
	if b {
		return 0
	}
	return 1
}

// wordsIn counts the words of the addon's name that a text holds.
func (c *conversion) wordsIn(text string) int {
	return len(slices.DeleteFunc(strings.Split(c.name, "-"), func(word string) bool { return !strings.Contains(text, word) }))
}

func (c *conversion) isSideJob(name string) bool {
	return slices.ContainsFunc(strings.Split(name, "-"), func(word string) bool {
		return !strings.Contains(c.name, word) &&
			(word == "ui" || slices.ContainsFunc(sideJobs, func(job string) bool { return strings.HasSuffix(word, job) }))
	})
}

// isCSISidecar recognises the containers that call a storage driver, which takes an endpoint instead.
func (c container) isCSISidecar() bool {
	if program := path.Base(c.image.Repository); strings.HasSuffix(program, "livenessprobe") || strings.HasSuffix(program, "registrar") {
		return true
	}
	original := c.original()
	return slices.ContainsFunc(slices.Concat(data.Items[string](original, "command"), data.Items[string](original, "args")),
		func(argument string) bool { return kube.FlagName(argument) == "csi-address" })
}

// declareWorkloads names the main workload and, as the node plugin, the likeliest DaemonSet beside it.
func (c *conversion) declareWorkloads(ranked []container) {
	c.info = append(c.info, "// The workload that replicas applies to.\nworkloads: main: "+quote(c.main.Name))
	plugins := slices.DeleteFunc(slices.Clone(ranked), func(found container) bool {
		return !found.owner.isDaemonSet() || found.owner.Name == c.main.Name
	})
	if len(plugins) > 0 {
		plugin := slices.MinFunc(plugins, func(a, b container) int {
			return first(followsVersion(a.image, c.lead)) - first(followsVersion(b.image, c.lead))
		})
		c.info = append(c.info, "// The workload that the settings under node apply to.\nworkloads: node: "+quote(plugin.owner.Name))
	}
}
