package importer

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/memo"
	"addgen.dev/addgen/internal/pipeline"
	"addgen.dev/addgen/internal/tree"
)

// importChart puts a release's values under an addon that is its chart. They need no
// translation, so all that the chart reads stay, also those that change nothing today.
func (r *run) importChart() (*pipeline.Cluster, error) {
	if loaded, faults := r.catalog.Addon(r.Addon); loaded == nil {
		return nil, invalidInput(faults)
	}
	entry := data.Keys("addons", r.Addon)
	facts := &subject{root: entry, asks: map[string]question{"release": {}, "namespace": {}}}
	if err := checkFacts(r.Facts, []*subject{facts}); err != nil {
		return nil, err
	}
	arguments, err := r.read()
	if err != nil {
		return nil, err
	}
	var written *tree.Node
	for _, doc := range slices.Concat(arguments...) {
		written = overlay(written, doc)
	}
	// `helm get values` prints a heading, which reads as a key.
	values := data.Without(data.Get[data.Map](written.Data()), "USER-SUPPLIED VALUES", "COMPUTED VALUES")
	r.draft = []assignment{{path: entry.Key("values"), value: values}}
	for _, fact := range []struct{ name, setting, fallback string }{{"release", "releaseName", r.Addon}, {"namespace", "namespace", "kube-system"}} {
		if answer, isGiven := r.given(facts, fact.name); isGiven {
			r.draft = append(r.draft, assignment{path: entry.Key(fact.setting), value: answer})
		} else {
			r.note(Remark, entry, diag.Span{}, fmt.Sprintf("the %s is taken to be %s; --fact %[1]s=NAME gives another", fact.name, fact.fallback))
		}
	}
	trial := r.evaluate(r.draft)
	if trial.Written == nil {
		return trial, nil
	}
	r.pinVersion(trial)
	r.dropUnknownValues(trial, written)
	r.referToSecrets(written)
	return r.evaluate(r.draft), nil
}

func (r *run) pinVersion(trial *pipeline.Cluster) {
	if path := data.Keys("addons", r.Addon, "version"); !trial.Written.Has(path) {
		loaded, _ := r.catalog.Addon(r.Addon) // it has loaded before
		version := loaded.DefaultVersion(trial.Kubernetes)
		r.draft = append(r.draft, assignment{path: path, value: version})
		r.note(Remark, path, diag.Span{}, "the release is taken to run the chart's version "+version+"; `helm list` shows it")
	}
}

// dropUnknownValues leaves out what Helm ignored too.
func (r *run) dropUnknownValues(trial *pipeline.Cluster, written *tree.Node) {
	values := &r.draft[0]
	for _, d := range trial.Diagnostics {
		if d.Code != diag.UnknownValue || d.Span.File() != draftFile || !d.Path.HasPrefix(values.path) {
			continue
		}
		path := d.Path[len(values.path):]
		values.value = data.Remove(data.Get[data.Map](values.value), path)
		r.note(NotCarried, d.Path, written.At(path).KeySpan, d.Message+"; "+d.Hint)
	}
}

// referToSecrets puts a reference in place of each credential, and of each value that only a Secret holds.
func (r *run) referToSecrets(written *tree.Node) {
	values, references := &r.draft[0], map[string]data.Path{}
	literal := r.evaluate(r.draft)
	for _, leaf := range literal.Values() {
		if leaf.Secret && leaf.Origin.File() == draftFile && leaf.Path.HasPrefix(values.path) {
			path := leaf.Path[len(values.path):]
			if isPlainSetting(written, path) {
				continue
			}
			references[leaf.Path.String()] = path
			values.value = data.With(values.value, path, reference(path, ""))
		}
	}
	// What the chart also writes elsewhere is no secret, unless it looks like one there too.
	for _, d := range r.evaluate(r.draft).Diagnostics {
		path := references[d.Path.String()]
		if path != nil && d.Code == diag.BrokenAddon && (!looksLikeCredential(written, path) || !landsAsCredential(literal, path.LastKey(), textOf(written.At(path)))) {
			delete(references, d.Path.String())
			values.value = data.With(values.value, path, written.At(path).Value)
		}
	}
	for _, name := range data.SortedKeys(references) {
		path := references[name]
		text := fmt.Sprintf("export reads values.%s from the environment variable %s", path, reference(path, "")["fromEnv"])
		if _, isText := written.At(path).Value.(string); !isText {
			text += ", as text; it was a number"
		}
		r.note(Remark, values.path.Join(path), diag.Span{}, text)
	}
}

// plainKeys end as those of settings do that name, address or describe something.
var plainKeys = memo.Regexp(`(^|[_.-])(name|receiver|by|matchers|equal|channel|title|text|summary|description|severity|to|from|(smart)?host|port|chat_id|region|level|format|type|mode)$`)

// isPlainSetting reports whether a value is no secret, though it is in a file that a Secret holds. In doubt it is one.
func isPlainSetting(values *tree.Node, path data.Path) bool {
	key, text := path.LastKey(), textOf(values.At(path))
	if path[len(path)-1].InList {
		key = path.Parent().LastKey()
	}
	return (credential.Trivial(text) || plainKeys().MatchString(key) && !credential.Likely(key, text)) && !looksLikeCredential(values, path)
}

// landsAsCredential tells a credential from the name of a Secret or of its key, which a key such as userKey may also hold.
func landsAsCredential(cluster *pipeline.Cluster, key, text string) bool {
	holdsIt := func(name, value string) bool {
		return strings.Contains(value, text) && credential.Possible(name, value)
	}
	return credential.Likely(key, text) || slices.ContainsFunc(cluster.Objects, func(m pipeline.Member) bool { return credential.Find(m.Data, holdsIt) != nil })
}

func looksLikeCredential(values *tree.Node, path data.Path) bool {
	key := path.LastKey()
	return isCredential(key, values.At(path)) || key == "value" && isCredential("", values.At(path.Parent()))
}
