package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"cuelang.org/go/cue/parser"
	"github.com/google/go-cmp/cmp"
	"sigs.k8s.io/yaml"

	"addgen.dev/addgen"
	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/tree"
)

// A peer gives the job that renders the cluster with an index.
type peer func(index int) job

func (b bench) export(file string) job {
	return job{name: "addgen", args: []string{b.addgen, "export", file}}
}

// preparePeers gives each peer its best case, made from addgen's own output, and checks that it agrees.
func (b bench) preparePeers() []peer {
	b.write("marked.cue", markers.expand(parameters+settings))
	marked := b.output(b.export("marked.cue"))
	helm, kustomize, cue := b.prepareHelm(marked), b.prepareKustomize(marked), b.prepareCUE()
	for _, index := range []int{0, b.fleetSize / 2, b.fleetSize - 1} {
		want := objectsOf(b.output(b.export("fleet/" + clusterName(index) + ".cue")))
		mustEqual("Helm", want, objectsOf(b.output(helm(index))))
		mustEqual("kustomize", want, objectsOf(b.output(kustomize(index))))

		b.write("plain.cue", variablesOf(index).expand(parameters))
		mustEqual("cue", withoutGoSettings(b.output(b.export("plain.cue"))), withoutGoSettings(b.output(cue(index))))
	}
	fmt.Printf("Each tool gives the same %d objects.\n", len(objectsOf(marked)))
	return []peer{helm, kustomize, cue}
}

// prepareHelm writes a chart that is static but for the variables.
func (b bench) prepareHelm(marked string) peer {
	for name, marker := range markers {
		marked = strings.ReplaceAll(marked, marker, "{{ .Values."+name+" }}")
	}
	b.writeChart("helm/chart", marked)
	for i := range b.fleetSize {
		b.write("helm/"+clusterName(i)+".yaml", string(must(yaml.Marshal(variablesOf(i)))))
	}
	return func(index int) job {
		return b.helm("addons", "helm/chart", "default", "--values", "helm/"+clusterName(index)+".yaml")
	}
}

const kubernetesRelease = "1.34.0"

func (b bench) helm(release, chart, namespace string, more ...string) job {
	return job{name: "Helm", args: append([]string{
		b.tool("helm"), "template", release, chart, "--namespace", namespace, "--kube-version", kubernetesRelease, "--include-crds", "--skip-tests",
	}, more...)}
}

func (b bench) writeChart(dir, template string) {
	b.write(dir+"/Chart.yaml", "{apiVersion: v2, name: addons, version: 1.0.0}\n")
	b.write(dir+"/templates/all.yaml", template)
}

// prepareKustomize writes one base, and for each cluster an overlay that replaces the variables' values.
func (b bench) prepareKustomize(marked string) peer {
	b.write("kustomize/base/all.yaml", marked)
	b.write("kustomize/base/kustomization.yaml", "resources: [all.yaml]\n")
	objects := objectsOf(marked)
	for i := range b.fleetSize {
		var patches []data.Map
		for _, name := range data.SortedKeys(objects) {
			if operations := replacements(objects[name], variablesOf(i)); operations != nil {
				id := kube.Identify(objects[name])
				patches = append(patches, data.Map{"target": data.Map{"kind": id.Kind, "name": id.Name}, "patch": string(must(json.Marshal(operations)))})
			}
		}
		overlay := must(yaml.Marshal(data.Map{"resources": []string{"../base"}, "patches": patches}))
		b.write("kustomize/"+clusterName(i)+"/kustomization.yaml", string(overlay))
	}
	return func(index int) job {
		return job{name: "kustomize", dir: "kustomize", args: []string{b.tool("kustomize"), "build", clusterName(index)}}
	}
}

// replacements returns the JSON patch that puts values in the place of an object's markers.
func replacements(object kube.Object, values variables) []data.Map {
	var operations []data.Map
	tree.FromData(object).Walk(nil, func(path data.Path, node *tree.Node) bool {
		before := string(must(json.Marshal(node.Value)))
		after := before
		for name, marker := range markers {
			after = strings.ReplaceAll(after, marker, values[name])
		}
		if after != before {
			operations = append(operations, data.Map{"op": "replace", "path": pointer(path), "value": json.RawMessage(after)})
		}
		return true
	})
	return operations
}

func pointer(path data.Path) string {
	var text strings.Builder
	for _, step := range path {
		if step.InList {
			step.Key = fmt.Sprint(step.Index)
		}
		text.WriteString("/" + step.Key)
	}
	return text.String()
}

// prepareCUE has stock cue evaluate the project's templates. It is spared the
// rules, the choice of versions and the settings that Go applies.
func (b bench) prepareCUE() peer {
	check(os.CopyFS(filepath.Join(b.dir, "cue"), addgen.Sources))
	check(os.CopyFS(filepath.Join(b.dir, "cue/cue.mod"), os.DirFS("cue.mod")))
	var imports, groups strings.Builder
	addons, cluster := addon.NewCatalog(addon.Options{}), kube.Version{Minor: 34}
	for i, name := range []string{"aws-ebs-csi-driver", "aws-node-termination-handler", "calico-kube-controllers", "ceph-csi-rbd"} {
		loaded, _ := addons.Addon(name)
		version, _ := loaded.Version(loaded.DefaultVersion(cluster))
		tags := map[string]addon.Number{}
		for container, image := range version.Images {
			tags[container] = version.Number
			if _, tag, hasTag := strings.Cut(image, ":"); hasTag {
				tags[container], _ = addon.TagNumber(tag)
			}
		}
		b.write("cue/schemas/"+name+"/settings.cue", "package "+packageOf(name)+"\n#Params: {version?: string, namespace?: string}\n")
		namespace, _ := loaded.Params.Entry("namespace").Default()
		fmt.Fprintf(&imports, "import p%d \"%s/schemas/%s:%s\"\n", i, addgen.ModulePath, name, packageOf(name))
		fmt.Fprintf(&groups, `for group in p%[1]d.Objects for object in (group & {run: {
	params: {for name, value in p%[1]d.#Params & addons[%[2]q] {(name): value}, version: %[3]q, namespace: %[4]q}
	"cluster": {cluster, seLinux: false}, kubernetes: %[5]d, version: %[6]d, tags: %[7]s
}}).run.objects {object},
`, i, name, version.Tag, namespace, addon.KubernetesNumber(cluster), version.Number, must(json.Marshal(tags)))
	}
	b.write("cue/render.cue", "package bench\n"+imports.String()+"objects: [\n"+groups.String()+"]\n")
	for i := range b.fleetSize {
		b.write("cue/clusters/"+clusterName(i)+".cue", "package bench\n"+variablesOf(i).expand(parameters))
	}
	return func(index int) job {
		return job{name: "cue", dir: "cue", args: []string{
			b.tool("cue"), "export", "render.cue", "clusters/" + clusterName(index) + ".cue", "-e", "yaml.MarshalStream(objects)", "--out", "text",
		}}
	}
}

func packageOf(addon string) string {
	file := must(parser.ParseFile("addon.cue", must(addgen.Sources.ReadFile("schemas/"+addon+"/addon.cue")), parser.PackageClauseOnly))
	return file.PackageName()
}

func objectsOf(manifests string) map[string]kube.Object {
	objects := map[string]kube.Object{}
	for _, object := range manifest.Read(diag.NewSource("manifests", []byte(manifests))).Objects {
		data.DropNulls(object.Data) // a null field means what an absent one does
		objects[kube.Identify(object.Data).String()] = object.Data
	}
	return objects
}

// withoutGoSettings returns the objects without the fields that cue leaves to addgen.
func withoutGoSettings(manifests string) map[string]kube.Object {
	objects := objectsOf(manifests)
	for _, object := range objects {
		delete(data.Get[data.Map](object, "metadata"), "namespace")
		for _, subject := range data.Items[data.Map](object, "subjects") {
			delete(subject, "namespace")
		}
		for _, container := range kube.Containers(object) {
			delete(container, "image")
			delete(container, "imagePullPolicy")
		}
	}
	return objects
}

func mustEqual(peer string, want, got map[string]kube.Object) {
	if difference := cmp.Diff(want, got); difference != "" {
		log.Fatalf("%s gives other objects (-addgen +peer):\n%s", peer, difference)
	}
}
