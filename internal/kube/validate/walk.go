package validate

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// A cursor moves through an object and collects the problems on its way.
type cursor struct {
	// path is a stack, changed in place, so that valid objects cost no paths.
	path     data.Path
	problems []diag.Problem
	// secret keeps values out of messages.
	secret bool
}

func (c *cursor) enterKey(key string) { c.path = append(c.path, data.Step{Key: key}) }
func (c *cursor) enterIndex(index int) {
	c.path = append(c.path, data.Step{Index: index, InList: true})
}
func (c *cursor) leave() { c.path = c.path.Parent() }

// report adds an error at the cursor. The result is valid until the next call.
func (c *cursor) report(code diag.Code, format string, args ...any) *diag.Problem {
	c.problems = append(c.problems, kube.Errorf(code, slices.Clone(c.path), format, args...))
	return &c.problems[len(c.problems)-1]
}

func (c *cursor) mustBe(allowed string, value any) *diag.Problem {
	return c.report(diag.InvalidObject, "%s must be %s, not %s", kube.ShortName(c.path), allowed, c.show(value))
}

// hidesValue reports whether the value at the cursor may be a Secret's data.
func (c *cursor) hidesValue() bool {
	return c.secret && (len(c.path) == 0 || c.path[0].Key != "metadata")
}

func (c *cursor) show(value any) string {
	if c.hidesValue() {
		return diag.TypeOf(value)
	}
	return diag.Value(value)
}

// A walker compares an object with its built-in type.
type walker struct {
	cursor
	version kube.Version
	object  kube.Object
	root    *api.Type
	moves   []move
	// lenient is set within a nested schema of a CRD, where the server checks only the types of the keywords that it knows.
	lenient bool
}

func (w *walker) walkObject(root *api.Type) {
	w.root = root
	w.walk(w.object, root)
}

// walkMetadata checks the only part of a custom resource that has a built-in type.
func (w *walker) walkMetadata() {
	w.enterKey("metadata")
	w.walk(w.object["metadata"], api.Metadata())
	w.leave()
}

// checkServerFields refuses what `kubectl get` adds to an object and no other cluster would accept.
func (w *walker) checkServerFields() {
	metadata := data.Get[data.Map](w.object, "metadata")
	_, isManaged := metadata["managedFields"].([]any)
	for key, isSet := range map[string]bool{
		"managedFields":   isManaged,
		"uid":             data.Get[string](metadata, "uid") != "",
		"resourceVersion": data.Get[string](metadata, "resourceVersion") != "",
	} {
		if !isSet {
			continue
		}
		problem := kube.Errorf(diag.InvalidObject, data.Keys("metadata", key), "metadata.%s belongs to the server, and cannot be applied", key)
		if key == "resourceVersion" {
			problem = kube.Warnf(diag.SuspiciousObject, problem.Path, "metadata.%s makes the server refuse the object once it has changed there", key)
		}
		problem.Hint, problem.OnKey = "remove it", true
		w.problems = append(w.problems, problem)
	}
}

// walk passes over null, which the server takes for an unset value.
func (w *walker) walk(value any, t *api.Type) {
	if value == nil || t.Form == api.Any {
		return
	}
	if !fits(value, t.Form) {
		w.wrongType(value, t.Form)
		return
	}
	switch t.Form {
	case api.Struct:
		w.walkStruct(value.(data.Map), t)
	case api.Map:
		for key, entry := range value.(data.Map) {
			w.enterKey(key)
			w.walk(entry, t.Elem)
			w.leave()
		}
	case api.List:
		for i, item := range value.([]any) {
			w.enterIndex(i)
			w.walk(item, t.Elem)
			w.leave()
		}
	case api.Enum:
		w.checkEnum(value.(string), t)
	default:
		w.checkScalar(value, t.Form)
	}
}

func (w *walker) walkStruct(fields data.Map, t *api.Type) {
	for key, value := range fields {
		w.enterKey(key)
		_, isMap := value.(data.Map)
		switch field := t.Field(key, w.version); {
		case field == nil && w.lenient:
		case field == nil:
			w.unknownField(fields, t)
		case t.Nests(key) && isMap:
			wasLenient := w.lenient
			w.lenient = true
			w.walk(value, t)
			w.lenient = wasLenient
		default:
			before := len(w.problems)
			w.walk(value, field.Type())
			if items, isList := value.([]any); isList && !w.lenient {
				w.checkListKeys(items, field, before)
			}
		}
		w.leave()
	}
}

// checkListKeys leaves out the items that have a problem since the index before: it may hide their key.
func (w *walker) checkListKeys(items []any, field *api.Field, before int) {
	names, unique := field.ListKeys()
	if !unique {
		return
	}
	keys := make([]listKey, len(names))
	for i, name := range names {
		keys[i].name = name
		if text, ok := field.Type().Elem.Field(name, w.version).Default(); ok {
			keys[i].fallback = text
		}
	}
	faulty := map[int]bool{}
	for _, problem := range w.problems[before:] {
		if rest := problem.Path[len(w.path):]; len(rest) == 1 || len(rest) == 2 && problem.OnKey {
			faulty[rest[0].Index] = true
		}
	}
	w.checkUnique(items, keys, faulty)
}

// checkEnum passes "", which selects the default.
func (w *walker) checkEnum(value string, t *api.Type) {
	if value == "" || t.Field(value, w.version) != nil || slices.ContainsFunc(w.path, skipsEnums) {
		return
	}
	choices := t.Names(w.version)
	problem := w.mustBe(diag.Choices(choices), value)
	if history := t.History(value); len(history) > 0 && history[0].Since > w.version.Minor {
		problem.Hint = fmt.Sprintf("%q needs Kubernetes 1.%d", value, history[0].Since)
	} else {
		problem.Suggest(diag.Nearest(value, choices))
	}
}

// skipsEnums holds for status, which the server drops unread, and for claim
// templates, which only some releases check and which are left to the rules.
func skipsEnums(step data.Step) bool {
	return step.Key == "status" || step.Key == "volumeClaimTemplates"
}
