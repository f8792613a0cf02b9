package assist

import (
	"cmp"
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/lsp/protocol"
	"addgen.dev/addgen/internal/schema"
)

// addonList is the map under addons.
type addonList struct{ parameter }

func (l addonList) keys() []proposal {
	var proposals []proposal
	for _, name := range l.scene.Catalog.Names() {
		key := proposal{value: name, kind: protocol.ModuleItem, detail: "addon of this project", nested: true}
		// Loading a user's addon could run away, which must not cost them the list.
		if !l.scene.Catalog.IsOwn(name) {
			addon, _ := l.scene.Catalog.Addon(name) // a built-in one has no mistakes
			key.detail, key.doc = "addon", addon.Summary
		}
		proposals = append(proposals, key)
	}
	return proposals
}

func (l addonList) enter(step data.Step) scope {
	if !l.scene.Catalog.Has(step.Key) {
		return nil
	}
	addon, _ := l.scene.Catalog.Addon(step.Key) // its mistakes are diagnostics
	if addon == nil {
		return nil
	}
	version := cmp.Or(l.scene.root.Get("addons", step.Key, "version").Value(), addon.DefaultVersion(l.scene.kubernetes()))
	entry := parameter{Field: schema.Field{Type: addon.Documented(version)}, scene: l.scene, addon: addon}
	about := description{kind: "addon", doc: addon.Summary, facts: addonVersion{entry}.facts()}
	for _, prerequisite := range addon.Prerequisites {
		about.facts = append(about.facts, "Needs: "+prerequisite)
	}
	return described{entry, about}
}

// addonVersion is an addon's version setting.
type addonVersion struct{ parameter }

func (v addonVersion) values() []proposal {
	var proposals []proposal
	kubernetes := v.scene.kubernetes()
	for _, release := range slices.Backward(v.addon.Releases) {
		known := proposal{value: release.Version, kind: protocol.ValueItem}
		if release.Version == v.addon.DefaultVersion(kubernetes) {
			known.detail = "default on Kubernetes " + kubernetes.String()
		}
		proposals = append(proposals, known)
	}
	return proposals
}

func (v addonVersion) describe() description {
	about := v.parameter.describe()
	about.facts = append(about.facts, v.facts()...)
	return about
}

func (v addonVersion) facts() []string {
	var facts, ranges []string
	for _, known := range v.addon.Known {
		ranges = append(ranges, cmp.Or(known.First, "the oldest")+" to "+cmp.Or(known.Last, "the newest"))
	}
	if len(ranges) > 0 {
		facts = append(facts, "Known versions: "+diag.AllOf(ranges)+".")
	}
	if kubernetes := v.scene.kubernetes(); len(v.addon.Releases) > 0 {
		facts = append(facts, fmt.Sprintf("Default version on Kubernetes %s: %s", kubernetes, v.addon.DefaultVersion(kubernetes)))
	}
	return facts
}
