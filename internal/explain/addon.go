package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/schema"
)

func addonPage(a *addon.Addon) *Page {
	page := &Page{title: a.Name, fields: a.Params.Fields()}
	page.add(paragraph(strings.TrimSuffix(a.Summary, ".") + "."))
	if origin := originOf(a); origin != "" {
		page.add(paragraph(fmt.Sprintf("This addon, in `schemas/%s`, is %s.", a.Name, origin)))
	}
	if len(a.Prerequisites) > 0 {
		page.add(heading("What it needs"), bullets(a.Prerequisites))
	}
	page.addParameters(a)
	page.addVersions(a)
	page.addContainers(a)
	if len(a.Departures) > 0 {
		page.add(heading("Where it departs from upstream"), bullets(a.Departures))
	}
	return page
}

func originOf(a *addon.Addon) string {
	switch {
	case a.Replaces:
		return "this project's own, and replaces the built-in one"
	case a.Own:
		return "this project's own"
	}
	return ""
}

func newest(a *addon.Addon) string { return a.Releases[len(a.Releases)-1].Version }

func (p *Page) addParameters(a *addon.Addon) {
	var own []schema.Field
	var common []string
	for _, field := range a.Params.Fields() {
		if field.Inherited {
			common = append(common, code(field.Name))
		} else {
			own = append(own, field)
		}
	}
	if len(own) > 0 {
		p.add(heading("Parameters"), termsOf(own, "", 0))
	}
	p.add(heading("Common settings"), paragraph("It also takes "+diag.AllOf(common)+", which `addgen explain settings` documents."))
	for _, setting := range data.SortedKeys(a.Withholds) {
		p.add(paragraph(fmt.Sprintf("It does not take %s: %s.", code(setting), a.Withholds[setting])))
	}
	if main := a.Workloads.Main; main != "" {
		text := "Its main workload is " + code(main)
		if node := a.Workloads.Node; node != "" {
			text += ", and `node` places " + code(node)
		}
		p.add(paragraph(text + "."))
	}
	for _, name := range data.SortedKeys(a.Workloads.Summaries) {
		if summary := a.Workloads.Summaries[name]; summary != "" {
			p.add(paragraph(fmt.Sprintf("The workload %s: %s.", code(name), strings.TrimSuffix(summary, "."))))
		}
	}
}

func (p *Page) addVersions(a *addon.Addon) {
	if a.Chart != nil {
		rows := table{{"Version", "Kubernetes"}}
		for _, release := range slices.Backward(a.Chart.Releases) {
			rows = append(rows, []string{code(release.Version), cmp.Or(release.Kubernetes, "any")})
		}
		p.add(heading("Chart"), paragraph(fmt.Sprintf("Its objects come from the Helm chart %s. `addgen explain %s.values` documents the values "+
			"of the newest release. Without `version`, a cluster gets the newest that fits it.", code(a.ChartName), a.Name)), rows)
		return
	}
	known := "No version counts as untested."
	if len(a.Known) > 0 {
		known = "Known versions: " + strings.Join(mapped(a.Known, func(r addon.Range) string { return span(r.First, r.Last) }), "; ") +
			". Any other is an `untested-version`."
	}
	p.add(heading("Versions"), paragraph(known+" Without `version`, a cluster gets this one, which may change with addgen's release:"), defaults(a))
}

func span(first, last string) string {
	if first == last {
		return first
	}
	return first + " to " + last
}

// defaults groups the Kubernetes releases by their default version, newest first.
func defaults(a *addon.Addon) table {
	rows := table{{"Kubernetes", "Default version"}}
	versionFor := func(minor int) string { return a.DefaultVersion(kube.Version{Minor: minor}) }
	oldest := kube.FirstSupported.Minor
	for last := api.Newest.Minor; last >= oldest; {
		first := last
		for first > oldest && versionFor(first-1) == versionFor(last) {
			first--
		}
		rows = append(rows, []string{span(fmt.Sprint("1.", first), fmt.Sprint("1.", last)), code(versionFor(last))})
		last = first - 1
	}
	return rows
}

func (p *Page) addContainers(a *addon.Addon) {
	if len(a.Containers()) == 0 {
		return
	}
	version, _ := a.Version(newest(a)) // a release is a version
	rows := table{{"Container", "Image at " + newest(a)}}
	for _, name := range a.Containers() {
		image := version.Images[name]
		if !strings.Contains(image[strings.LastIndex(image, "/")+1:], ":") {
			image += ":" + version.Tag
		}
		rows = append(rows, []string{code(name), code(image)})
	}
	p.add(heading("Containers"), rows)
}
