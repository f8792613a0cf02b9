package main

import (
	"fmt"
	"path/filepath"
	"strings"
)

// fleetRuns is how often addgen gets a fleet. A peer gets it once.
const fleetRuns = 5

const oneCluster = "fleet/cluster-1.cue"

// command returns a job for addgen's arguments, which hold no spaces.
func (b bench) command(name, arguments string) job {
	return job{name: name, args: append([]string{b.addgen}, strings.Fields(arguments)...)}
}

func (j job) exits(code int) job { j.exitCode = code; return j }

func (j job) in(dir string) job { j.dir = dir; return j }

func (b bench) exportInto(name, instances, dir string) job {
	j := b.command(name, "export "+instances+" -o "+dir)
	j.fresh = dir
	return j
}

func (b bench) compareOneCluster(peers []peer) {
	jobs := []job{b.export(oneCluster)}
	for _, peer := range peers {
		jobs = append(jobs, peer(1))
	}
	b.table("One cluster, cold", b.runs, jobs...)
}

func (b bench) compareFleet(peers []peer) {
	jobs := make([]job, len(peers))
	for i, peer := range peers {
		jobs[i].name = peer(0).name
		for index := range b.fleetSize {
			jobs[i].parts = append(jobs[i].parts, peer(index))
		}
	}
	b.tableWithPeers(fmt.Sprintf("%d clusters", b.fleetSize), b.exportInto("addgen", "fleet", "out"), jobs...)
}

func (b bench) timeSmallCommands() {
	b.write("mistakes.cue", strings.NewReplacer("volumeSnapshots", "volumeSnapshot", `"kdd"`, `"kd"`, "requests: cpu", "request: cpu").
		Replace(variablesOf(1).expand(parameters+settings)))
	b.write("own/prod.cue", variablesOf(1).expand(parameters+settings)+"addons: mine: {}\n")
	b.output(b.command("", "new mine").in("own"))
	b.table("Other commands", b.runs,
		b.command("`export`, one cluster", "export "+oneCluster),
		b.command("`vet`", "vet "+oneCluster),
		b.command("`vet`, with three mistakes", "vet mistakes.cue").exits(1),
		b.command("`values`", "values "+oneCluster),
		b.command("`explain`", "explain"),
		b.command("`explain aws-ebs-csi-driver`", "explain aws-ebs-csi-driver"),
		b.command("`schema`", "schema"),
		b.command("`export`, with an addon of one's own too", "export prod.cue").in("own"),
	)
}

func (b bench) timeFleetCommands() {
	b.writeFleet("tenfold", 10*b.fleetSize, "")
	b.writeFleet("identities", b.fleetSize, ownIdentity)
	b.writeFleet("labelled", b.fleetSize, ownLabels)
	b.table(fmt.Sprintf("%d clusters", b.fleetSize), fleetRuns,
		b.exportInto("`export -o`", "fleet", "out"),
		b.command("`export -o`, with nothing changed", "export fleet -o out"),
		b.command("`vet`", "vet fleet"),
		b.exportInto("`export -o`, ten times the clusters", "tenfold", "out-tenfold"),
		b.exportInto("`export -o`, with a role and IDs for each cluster", "identities", "out-identities"),
		b.exportInto("`export -o`, with the cluster's name on every object", "labelled", "out-labelled"),
	)

	b.writeLayeredFleet("layered", "")
	b.writeLayeredFleet("changed", "addons: \"aws-ebs-csi-driver\": logLevel: 4\n")
	b.table(fmt.Sprintf("%d YAML clusters over a CUE layer", b.fleetSize), fleetRuns,
		b.exportInto("`export -o`", "layered", "out-layered"),
		b.command("`vet`", "vet layered"),
		b.command("`diff`, with the layer changed", "diff changed --against out-layered").exits(1),
	)
}

func (b bench) compareLargeInputs() {
	var jobs []job
	for _, count := range []int{500, 5000} {
		name := fmt.Sprintf("extra-%d.yaml", count)
		b.write(name, extraObjects(count))
		jobs = append(jobs, b.command(fmt.Sprintf("%d extra Deployments", count), "export "+name))
	}
	manifests := definitions(40)
	b.write("large/_crds.yaml", manifests)
	b.write("large/prod.yaml", "cluster: {name: prod, kubernetesVersion: 1.34}\naddons: {crds: {}}\n")
	b.output(b.command("", "new crds --from _crds.yaml").in("large"))
	jobs = append(jobs, b.command(fmt.Sprintf("An addon with %.1f MB of CRDs", float64(len(manifests))/1e6), "export prod.yaml").in("large"))

	fmt.Print("\n| Large inputs | addgen | Helm | Ratio | addgen's memory |\n|---|--:|--:|--:|--:|\n")
	for _, export := range jobs {
		b.writeChart("static", b.output(export))
		b.printLarge(export, b.helm("addons", "static", "default"))
	}
	if b.charts != "" {
		helm := b.helm("monitoring", filepath.Join(b.charts, "kube-prometheus-stack"), "monitoring")
		rendering := b.output(helm)
		b.write("rendering.yaml", rendering)
		b.printLarge(b.command(fmt.Sprintf("`check` of kube-prometheus-stack, %.1f MB", float64(len(rendering))/1e6), "check rendering.yaml"), helm)
	}
}

func (b bench) printLarge(own, helm job) {
	both := b.medians(b.runs/4+1, []job{own, helm})
	fmt.Printf("| %s | %s | %s | %.2f | %s |\n", own.name, both[0], both[1], both[1].ratio(both[0]), both[0].peak())
}
