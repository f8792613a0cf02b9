package explain

import (
	"fmt"
	"strings"

	"addgen.dev/addgen/internal/catalog"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/schema"
)

func addonPage(addon *catalog.Addon) *Page {
	page := &Page{title: addon.Name, fields: addon.Params.Fields()}
	page.add(paragraph(strings.TrimSuffix(addon.Summary, ".") + "."))
	if origin := originOf(addon); origin != "" {
		page.add(paragraph(fmt.Sprintf("This addon, in `schemas/%s`, is %s.", addon.Name, origin)))
	}
	if len(addon.Prerequisites) > 0 {
		page.add(heading("What it needs"), bullets(addon.Prerequisites))
	}
	page.addParameters(addon)
	page.addVersions(addon)
	page.addContainers(addon)
	if len(addon.Departures) > 0 {
		page.add(heading("Where it departs from upstream"), bullets(addon.Departures))
	}
	return page
}

func originOf(addon *catalog.Addon) string {
	switch {
	case addon.Replaces:
		return "this project's own, and replaces the built-in one"
	case addon.Own:
		return "this project's own"
	}
	return ""
}

func newest(addon *catalog.Addon) string { return addon.Releases[len(addon.Releases)-1].Version }

func (p *Page) addParameters(addon *catalog.Addon) {
	var own []schema.Field
	var common []string
	for _, field := range addon.Params.Fields() {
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
	for _, setting := range data.SortedKeys(addon.Withholds) {
		p.add(paragraph(fmt.Sprintf("It does not take %s: %s.", code(setting), addon.Withholds[setting])))
	}
	if main := addon.Workloads.Main; main != "" {
		text := "Its main workload is " + code(main)
		if node := addon.Workloads.Node; node != "" {
			text += ", and `node` places " + code(node)
		}
		p.add(paragraph(text + "."))
	}
}

func (p *Page) addVersions(addon *catalog.Addon) {
	known := "No version counts as untested."
	if len(addon.Known) > 0 {
		known = "Known versions: " + strings.Join(mapped(addon.Known, func(r catalog.Range) string { return span(r.First, r.Last) }), "; ") +
			". Any other is an `untested-version`."
	}
	p.add(heading("Versions"), paragraph(known+" Without `version`, a cluster gets this one, which may change with addgen's release:"), defaults(addon))
}

func span(first, last string) string {
	if first == last {
		return first
	}
	return first + " to " + last
}

// defaults groups the Kubernetes releases by their default version, newest first.
func defaults(addon *catalog.Addon) table {
	rows := table{{"Kubernetes", "Default version"}}
	versionFor := func(minor int) string { return addon.DefaultVersion(kube.Version{Minor: minor}) }
	const oldest = 9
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

func (p *Page) addContainers(addon *catalog.Addon) {
	if len(addon.Containers()) == 0 {
		return
	}
	version, _ := addon.Version(newest(addon)) // a release is a version
	rows := table{{"Container", "Image at " + newest(addon)}}
	for _, name := range addon.Containers() {
		image := version.Images[name]
		if !strings.Contains(image[strings.LastIndex(image, "/")+1:], ":") {
			image += ":" + version.Tag
		}
		rows = append(rows, []string{code(name), code(image)})
	}
	p.add(heading("Containers"), rows)
}
