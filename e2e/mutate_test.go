//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// A mutator makes the mistakes that people make in manifests. It knows nothing
// of addgen's rules: the fields and values that it brings in come from other valid objects.
type mutator struct {
	random *rand.Rand
	// fields holds the entries of all maps, by the kind of place that the map is in.
	fields map[string][]entry
	// values holds all scalars, by their key.
	values map[string][]any
}

type entry struct {
	key   string
	value any
}

// A site is a value within an object.
type site struct {
	path  data.Path
	value any
}

func newMutator(seed uint64, objects []kube.Object) *mutator {
	m := &mutator{random: rand.New(rand.NewPCG(seed, 0)), fields: map[string][]entry{}, values: map[string][]any{}}
	for _, object := range objects {
		for _, s := range sites(object, nil) {
			switch value := s.value.(type) {
			case data.Map:
				place := placeOf(object, s.path)
				for _, key := range data.SortedKeys(value) {
					m.fields[place] = append(m.fields[place], entry{key, value[key]})
				}
			case []any:
			default:
				if key := lastKey(s.path); !slices.Contains(m.values[key], value) {
					m.values[key] = append(m.values[key], value)
				}
			}
		}
	}
	return m
}

// sites lists value and everything within it, in a fixed order.
func sites(value any, path data.Path) []site {
	all := []site{{path, value}}
	for _, key := range data.SortedKeys(data.Get[data.Map](value)) {
		all = append(all, sites(data.Get[any](value, key), path.Key(key))...)
	}
	for i, item := range data.Get[[]any](value) {
		all = append(all, sites(item, path.Index(i))...)
	}
	return all
}

func lastKey(path data.Path) string {
	for _, step := range slices.Backward(path) {
		if !step.InList {
			return step.Key
		}
	}
	return ""
}

// placeOf names the maps that can probably take each other's fields.
func placeOf(object kube.Object, path data.Path) string {
	id, key := kube.Identify(object), lastKey(path)
	template, hasPods := kube.PodTemplatePath(id)
	switch {
	case key == "metadata":
		return key
	case key == "initContainers":
		return "pod containers"
	case strings.HasSuffix(key, "Probe"):
		return "pod probe"
	case hasPods && path.HasPrefix(template.Key("spec")):
		return "pod " + key
	}
	return strings.TrimPrefix(strings.TrimPrefix(id.Kind, "Cluster"), "Cron") + " " + key
}

func pick[T any](random *rand.Rand, choices []T) T { return choices[random.IntN(len(choices))] }

// mutate returns a copy of the object with one change, and says what that is.
func (m *mutator) mutate(object kube.Object) (kube.Object, string) {
	all := sites(object, nil)
	mutations := []func(kube.Object, site) (any, string){
		m.drop, m.drop, m.misspell, m.retype, m.move, m.duplicate, m.graft, m.graft, m.graft,
		m.borrowValue, m.borrowValue, m.spoilValue, m.spoilValue, m.spoilValue, m.spoilValue,
	}
	for {
		s := pick(m.random, all)
		if mutated, change := pick(m.random, mutations)(object, s); mutated != nil {
			return mutated.(kube.Object), fmt.Sprintf("%s: %s", s.path, change)
		}
	}
}

// Each mutation returns the changed object and a description, or nil if it does not apply to the site.

func (m *mutator) drop(object kube.Object, s site) (any, string) {
	if len(s.path) == 0 {
		return nil, ""
	}
	return without(object, s.path), "dropped"
}

func without(object any, path data.Path) any {
	parent, last := path[:len(path)-1], path[len(path)-1]
	if last.InList {
		return data.With(object, parent, slices.Delete(slices.Clone(data.At(object, parent).([]any)), last.Index, last.Index+1))
	}
	fields := maps.Clone(data.At(object, parent).(data.Map))
	delete(fields, last.Key)
	return data.With(object, parent, fields)
}

func isField(s site) bool { return len(s.path) > 0 && !s.path[len(s.path)-1].InList }

func (m *mutator) misspell(object kube.Object, s site) (any, string) {
	if !isField(s) {
		return nil, ""
	}
	key := m.spoilText(lastKey(s.path))
	return data.With(without(object, s.path), s.path[:len(s.path)-1].Key(key), s.value), fmt.Sprintf("renamed to %q", key)
}

func (m *mutator) retype(object kube.Object, s site) (any, string) {
	return replace(object, s, pick(m.random, []any{fmt.Sprint(s.value), int64(1), 1.5, true, []any{s.value}, data.Map{"name": s.value}, []any{}, data.Map{}}))
}

// move puts a field one level too high, as wrong indentation does.
func (m *mutator) move(object kube.Object, s site) (any, string) {
	if !isField(s) || len(s.path) < 2 {
		return nil, ""
	}
	above := s.path[:len(s.path)-2]
	if s.path[len(above)].InList {
		above = above[:len(above)-1]
	}
	return data.With(without(object, s.path), above.Key(lastKey(s.path)), s.value), "moved up"
}

// duplicate repeats an item of a list, and now and then gives the copy a name of its own.
func (m *mutator) duplicate(object kube.Object, s site) (any, string) {
	list := data.Get[[]any](s.value)
	if len(list) == 0 {
		return nil, ""
	}
	item := pick(m.random, list)
	if name := data.Get[string](item, "name"); name != "" && m.random.IntN(2) == 0 {
		item = data.With(item, data.Keys("name"), "b"+name)
	}
	return data.With(object, s.path, append(slices.Clone(list), item)), "appended " + abridged(item)
}

// graft adds a field that another object has in a similar place.
func (m *mutator) graft(object kube.Object, s site) (any, string) {
	fields, isMap := s.value.(data.Map)
	pool := m.fields[placeOf(object, s.path)]
	if !isMap || len(pool) == 0 {
		return nil, ""
	}
	for range 10 {
		if e := pick(m.random, pool); fields[e.key] == nil {
			return data.With(object, s.path.Key(e.key), e.value), fmt.Sprintf("added %s: %s", e.key, abridged(e.value))
		}
	}
	return nil, ""
}

// borrowValue uses a value that a field of the same name has elsewhere.
func (m *mutator) borrowValue(object kube.Object, s site) (any, string) {
	pool := m.values[lastKey(s.path)]
	if len(pool) < 2 || len(sites(s.value, nil)) > 1 {
		return nil, ""
	}
	return replace(object, s, pick(m.random, pool))
}

func (m *mutator) spoilValue(object kube.Object, s site) (any, string) {
	switch value := s.value.(type) {
	case bool:
		return replace(object, s, !value)
	case int64:
		return replace(object, s, pick(m.random, []int64{-1, 0, 1, 2, value - 1, value%1e9 + 1, value % 1e8 * 10, 31, 101, 512, 599, 65535, 65536, 1<<31 - 1}))
	case string:
		if m.random.IntN(2) == 0 {
			return replace(object, s, m.spoilText(value))
		}
		return replace(object, s, pick(m.random, []string{
			"", "*", "0", "-1", "80", "0%", "100%", "101%", "1.5", "100m", "1Gi", "1GB", "None", "a.b", "a/b", "a b", "/a", "../a", "..",
			"127.0.0.1", "10.0.0.1/8", "fd00::1", "é", strings.Repeat("a", 16), strings.Repeat("a", 63), strings.Repeat("a", 64), strings.Repeat("a", 254),
		}))
	}
	return nil, ""
}

func (m *mutator) spoilText(text string) string {
	cut := m.random.IntN(len(text) + 1)
	return strings.ToValidUTF8(pick(m.random, []string{
		strings.ToUpper(text), strings.ToLower(text), text + "s", text + "-", text + " ", "1" + text, "/" + text,
		text[:cut] + text[min(cut+1, len(text)):], text[:cut] + pick(m.random, []string{"_", ".", "/", ":", "="}) + text[cut:],
	}), "")
}

func replace(object kube.Object, s site, value any) (any, string) {
	if len(s.path) == 0 || abridged(value) == abridged(s.value) {
		return nil, ""
	}
	return data.With(object, s.path, value), "set to " + abridged(value)
}

func abridged(value any) string { return fmt.Sprintf("%.160s", compact(value)) }

func compact(value any) string {
	text, _ := json.Marshal(value) // plain values always encode
	return string(text)
}
