package assist

import (
	"cmp"
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/explain"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
	"addgen.dev/addgen/internal/lsp/protocol"
	"addgen.dev/addgen/internal/schema"
)

// A parameter is a place that a CUE schema describes.
type parameter struct {
	schema.Field
	scene *scene
	// addon is nil outside an addon's entry. The path starts at that entry, or else at the root.
	addon *addon.Addon
	path  data.Path
}

// container returns the type whose fields the place takes.
func (p parameter) container() *schema.Type {
	if p.Secret() {
		return p.Reference()
	}
	return cmp.Or(p.AsMap(), p.Type)
}

func (p parameter) enter(step data.Step) scope {
	inner := parameter{schema.Field{Type: p.container().At(data.Path{step})}, p.scene, p.addon, p.path.Join(data.Path{step})}
	if inner.Type == nil {
		return nil
	}
	if i := slices.IndexFunc(p.container().Fields(), func(f schema.Field) bool { return f.Name == step.Key }); i >= 0 {
		inner.Field = p.container().Fields()[i]
	}
	if p.addon != nil {
		return inner.inAddon()
	}
	return inner.inInstance()
}

// inInstance returns the place that knows more than the instance's schema says, if there is one.
func (p parameter) inInstance() scope {
	switch where := p.path.String(); {
	case where == "addons":
		return addonList{p}
	case where == "cluster.kubernetesVersion":
		return suggested{p, kubernetesVersions()}
	case where == "ignore":
		return waivers{p}
	case len(p.path) == 2 && p.path[0].Key == "extends":
		return layerFile{p}
	case len(p.path) == 2 && p.path[0].Key == "extraObjects":
		return p.scene.extraObject(p.path[1].Key)
	}
	return p
}

// inAddon does the same for the settings that all addons have.
func (p parameter) inAddon() scope {
	if slices.Contains(p.addon.Params.Replaced(), p.path[0].Key) {
		return p
	}
	setting, workload := p.path, ""
	if len(setting) > 2 && setting[0].Key == "workloads" {
		setting, workload = setting[2:], setting[1].Key
	}
	switch strings.TrimPrefix(setting.String(), "node.") {
	case "workloads", "selectors":
		return named{p, func(t Target) []string { return t.nameIf(t.Containers != nil) }}
	case "serviceAccounts":
		return accounts{p}
	case "resources", "env", "extraArgs":
		if workload != "" {
			return named{p, func(t Target) []string { return t.containersOf(workload) }}
		}
	case "version":
		return addonVersion{p}
	case "patches":
		return patches{p}
	case "affinity.nodeAffinity", "affinity.podAffinity", "affinity.podAntiAffinity":
		return described{p.scene.podField(p.path[len(p.path)-2:]), p.describe()}
	}
	return p
}

func (p parameter) keys() []proposal {
	var required, others []proposal
	for _, field := range p.container().Fields() {
		key := proposal{
			value: field.Name, kind: protocol.PropertyItem, detail: kindOf(field.Type), doc: field.Doc(),
			nested: field.Kinds()&^(cue.StructKind|cue.ListKind) == 0,
		}
		if field.Needed() {
			key.detail += ", required"
			required = append(required, key)
		} else {
			others = append(others, key)
		}
	}
	return append(required, others...)
}

func (p parameter) values() []proposal {
	if p.Secret() {
		return nil
	}
	fallback, hasDefault := p.Default()
	var values []any
	if hasDefault && p.Kinds()&(cue.StructKind|cue.ListKind) == 0 {
		values = append(values, fallback)
	}
	for _, form := range p.Forms() {
		if form.IsConstant {
			values = append(values, form.Constant)
		} else if form.Kinds == cue.BoolKind {
			values = append(values, true, false)
		}
	}
	var proposals []proposal
	for i, value := range values {
		if slices.Index(values, value) == i {
			proposals = append(proposals, proposal{value: value, kind: protocol.ValueItem})
		}
	}
	if hasDefault && len(proposals) > 0 {
		proposals[0].detail = "default"
	}
	return proposals
}

func (p parameter) describe() description {
	return description{kind: kindOf(p.Type), doc: p.Doc(), facts: explain.Facts(p.Field)}
}

func kindOf(t *schema.Type) string {
	words := strings.NewReplacer("struct", "map", "bool", "boolean", "int", "integer", "|", " or ", "(", "", ")", "", "_", "any")
	return words.Replace(t.Kinds().String())
}

// suggested is a parameter with more likely values than its schema lists.
type suggested struct {
	parameter
	proposals []proposal
}

func (s suggested) values() []proposal { return s.proposals }

func kubernetesVersions() []proposal {
	var versions []string
	for minor := api.Newest.Minor; minor >= api.Oldest.Minor; minor-- {
		versions = append(versions, kube.Version{Minor: minor}.String())
	}
	return valueProposals(versions...)
}

// waivers is the map under ignore.
type waivers struct{ parameter }

func (waivers) keys() []proposal {
	var proposals []proposal
	for _, info := range diag.Codes() {
		if info.Waivable {
			proposals = append(proposals, proposal{value: string(info.Code), kind: protocol.PropertyItem, doc: info.Meaning})
		}
	}
	return proposals
}

func (w waivers) enter(step data.Step) scope {
	reason, isEntry := w.parameter.enter(step).(parameter)
	if !isEntry {
		return nil
	}
	about := reason.describe()
	if info, known := diag.Code(step.Key).Info(); known {
		about.doc = info.Meaning
	}
	return described{reason, about}
}

// described is a place whose description comes from elsewhere than its type.
type described struct {
	scope
	about description
}

func (d described) describe() description { return d.about }
