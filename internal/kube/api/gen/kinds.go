package main

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"strconv"
	"strings"
)

// A history gathers what the releases say of one kind in one API version.
type history struct {
	kind, apiVersion string
	first, last      int
	markers          markers // of the latest release that has each
}

// isKind reports whether the server stores objects of this type, so that they can be applied.
func isKind(d *declaration) bool {
	return d.markers.has("genclient") && !d.markers.has("genclient:noVerbs") && !d.markers.has("genclient:onlyVerbs")
}

func kindTable(releases []*release) table {
	histories := map[string]*history{}
	for _, r := range releases {
		for name, d := range r.types {
			if !isKind(d) {
				continue
			}
			if histories[name] == nil {
				apiVersion := path.Join(r.groups[d.pkg], path.Base(d.pkg))
				histories[name] = &history{kind: d.name, apiVersion: apiVersion, first: r.minor, markers: markers{}}
			}
			histories[name].last = r.minor
			maps.Copy(histories[name].markers, d.markers)
		}
	}
	kinds := table{}
	for name, h := range histories {
		kinds[h.kind] = append(kinds[h.kind], h.row(name))
	}
	return kinds
}

func (h *history) row(typeName string) row {
	since := h.first
	if since == oldest {
		since = min(h.lifecycle("introduced"), oldest)
	}
	text := h.apiVersion + " " + typeName
	if h.markers.has("genclient:nonNamespaced") {
		text += " scope=cluster"
	}
	if h.offByDefault(since) {
		text += " served=optional"
	}

	// Unless its markers say otherwise, a prerelease is deprecated after three releases and removed after three more.
	deprecated, removed := h.lifecycle("deprecated"), h.lifecycle("removed")
	if introduced := h.lifecycle("introduced"); introduced > 0 && h.isPrerelease() {
		deprecated = cmp.Or(deprecated, introduced+3)
		removed = cmp.Or(removed, deprecated+3)
	}
	if h.last < newest {
		removed = min(cmp.Or(removed, h.last+1), h.last+1)
	}
	if deprecated > 0 {
		text += fmt.Sprintf(" deprecated=%d", deprecated)
	}
	if removed > newest {
		text += fmt.Sprintf(" until=%d", removed) // announced, and past the releases that a row tells apart
	}
	return row{text, since, cmp.Or(removed, newest+1)}
}

// lifecycle returns the minor release of a stage in the kind's life, or 0.
func (h *history) lifecycle(stage string) int {
	minor, _ := strconv.Atoi(strings.TrimPrefix(h.markers.get("k8s:prerelease-lifecycle-gen:"+stage), "1."))
	return minor
}

func (h *history) isPrerelease() bool {
	return strings.Contains(h.apiVersion, "alpha") || strings.Contains(h.apiVersion, "beta")
}

// offByDefault holds for alpha APIs and, from 1.24, for new beta APIs. Flow
// control's were new versions of a beta that was already on.
func (h *history) offByDefault(since int) bool {
	const firstWithBetasOff = 24
	return strings.Contains(h.apiVersion, "alpha") ||
		h.isPrerelease() && since >= firstWithBetasOff && !strings.HasPrefix(h.apiVersion, "flowcontrol.")
}
