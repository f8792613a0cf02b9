package patch

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube/api"
)

// A guard walks copies of a patch and its object before the merge. Where the
// object has nothing, the original is nil. On its way it carries out the
// deletion and replacement of whole values, which the merge does only in part.
type guard struct {
	// custom marks a custom resource, whose patch has no instructions.
	custom   bool
	problems []diag.Problem
	// misses counts the problems that are deletions of what is not there.
	misses int
}

// refuse adds a problem. The result is valid until the next call.
func (g *guard) refuse(path data.Path, format string, args ...any) *diag.Problem {
	g.problems = append(g.problems, diag.Problem{
		Severity: diag.Error, Code: diag.InvalidPatch, Path: path, Message: fmt.Sprintf(format, args...),
	})
	return &g.problems[len(g.problems)-1]
}

func (g *guard) refuseDeletion(path data.Path, format string, args ...any) *diag.Problem {
	g.misses++
	return g.refuse(path, "the patch deletes "+format, args...)
}

func isInstruction(key string) bool {
	return key == directive || key == retainKeys || strings.HasPrefix(key, deletePrefix) || strings.HasPrefix(key, reorderPrefix)
}

func (g *guard) checkIdentity(original, patch data.Map) {
	switch value, has := patch[directive]; {
	case value == "replace":
		g.refuse(data.Keys(directive), "a patch cannot replace the whole object").Hint = "patch its fields, or delete it and put your own under extraObjects"
	case has && value != "delete":
		g.refuse(data.Keys(directive), `%s must be "delete" here, not %s`, directive, diag.Value(value)).Suggest(diag.Nearest(data.Get[string](value), []string{"delete"}))
	}
	delete(patch, directive) // reported once
	const hint = "an object of your own belongs in extraObjects"
	for _, key := range []string{"apiVersion", "kind"} {
		if value, has := patch[key]; has && !sameScalar(value, original[key]) {
			g.refuse(data.Keys(key), "a patch cannot change %s from %s to %s", key, diag.Value(original[key]), diag.Value(value)).Hint = hint
		}
	}
	value, has := patch["metadata"]
	metadata, isMap := value.(data.Map)
	name, setsName := metadata["name"]
	switch was := data.Get[any](original, "metadata", "name"); {
	case setsName && !sameScalar(name, was):
		g.refuse(data.Keys("metadata", "name"), "a patch cannot change the name from %s to %s", diag.Value(was), diag.Value(name)).Hint = hint
	case has && !isMap, metadata[directive] == "delete", metadata[directive] == "replace" && !setsName:
		g.refuse(data.Keys("metadata"), "a patch cannot remove the object's name").Hint = "patch the fields of metadata instead"
	}
}

// checkOnlyDeletes refuses what a patch sets in an object that it deletes. As in kustomize, it may name the object.
func (g *guard) checkOnlyDeletes(patch data.Map) {
	others := data.Without(patch, "apiVersion", "kind")
	if len(data.Without(data.Get[data.Map](patch, "metadata"), "name", "namespace")) == 0 {
		delete(others, "metadata")
	}
	if keys := data.SortedKeys(others); len(keys) > 0 {
		problem := g.refuse(data.Keys(keys[0]), "the patch deletes the object, so %s has no effect", keys[0])
		problem.Hint, problem.OnKey = "remove it, or the "+directive+" beside it", true
	}
}

func isScalar(value any) bool {
	switch value.(type) {
	case nil, data.Map, []any:
		return false
	}
	return true
}

func sameScalar(a, b any) bool { return isScalar(a) && a == b }

func (g *guard) checkMap(original, patch data.Map, s schema, path data.Path) {
	for _, key := range data.SortedKeys(patch) {
		at := path.Key(key)
		switch value := patch[key]; {
		case isInstruction(key):
			g.checkInstruction(original, patch, s, at)
		case value == nil:
			g.checkDeletion(original, at)
		case data.Get[any](value, directive) == "delete" && !g.custom:
			g.checkDeletion(original, at)
			patch[key] = nil // the merge would leave an empty map
		case !isScalar(value):
			g.checkField(original, patch, s, at)
		}
	}
}

func (g *guard) checkDeletion(original data.Map, path data.Path) {
	key := path.LastKey()
	if _, has := original[key]; has {
		return
	}
	problem := g.refuseDeletion(path, "%q, which the object does not have here", key)
	problem.Hint, problem.OnKey = "remove it from the patch", true
	problem.Suggest(diag.Nearest(key, data.SortedKeys(original)))
}

func (g *guard) checkField(original, patch data.Map, parent schema, path data.Path) {
	name := path.LastKey()
	s, field := parent.child(name)
	if replaces(patch[name], field) {
		g.checkLiteral(patch[name], path)
		delete(original, name)
		patch[name] = tidy(patch[name])
		return
	}
	items, isList := patch[name].([]any)
	switch key, _ := field.MergeKey(); {
	case !isList:
		g.checkMap(data.Get[data.Map](original, name), patch[name].(data.Map), s, path)
	case len(items) == 0 && len(data.Get[[]any](original, name)) > 0:
		g.refuse(path, "%s is merged with the object's list, so an empty one changes nothing", name).Hint = "write null to remove the list"
	case key == "":
		g.checkStrings(items, path)
	default:
		g.checkItems(newKeyedList(original[name], key), items, s, path)
	}
}

// replaces reports whether a value of the patch takes the place of the object's, rather than merging with it.
func replaces(value any, field *api.Field) bool {
	switch value := value.(type) {
	case data.Map:
		return value[directive] == "replace" || field.Replaces()
	case []any:
		_, merges := field.MergeKey()
		return !merges || slices.ContainsFunc(value, isReplaceMarker)
	}
	return true
}

// checkLiteral checks a value that replaces the object's as a whole, so that nothing in it can merge or be deleted.
func (g *guard) checkLiteral(value any, path data.Path) {
	switch value := value.(type) {
	case []any:
		for i, item := range value {
			g.checkLiteral(item, path.Index(i))
		}
	case data.Map:
		for _, key := range data.SortedKeys(value) {
			switch {
			case !isInstruction(key):
				g.checkLiteral(value[key], path.Key(key))
			case g.custom:
				g.refuseInCustom(path.Key(key))
			case key != directive || value[key] != "replace":
				problem := g.refuse(path.Key(key), "%s has no effect here, because the patch replaces this list or map as a whole", key)
				problem.Hint, problem.OnKey = "write out all that it should hold", true
			}
		}
	}
}

func (g *guard) refuseInCustom(path data.Path) {
	problem := g.refuse(path, "a custom resource takes a JSON merge patch, which has no %s", path.LastKey())
	problem.Hint, problem.OnKey = "lists replace the object's, and null deletes a field", true
}

func (g *guard) checkStrings(items []any, path data.Path) bool {
	i := slices.IndexFunc(items, func(item any) bool {
		_, isText := item.(string)
		return !isText
	})
	if i >= 0 {
		g.refuse(path.Index(i), "the items of %s must be strings, not %s", path.LastKey(), diag.TypeOf(items[i]))
	}
	return i < 0
}

func (g *guard) checkInstruction(original, patch data.Map, s schema, path data.Path) {
	key := path.LastKey()
	items, isList := patch[key].([]any)
	_, name, _ := strings.Cut(key, "/")
	switch {
	case g.custom:
		g.refuseInCustom(path)
	case key == directive:
		g.refuseDirective(patch[key], path)
	case !isList:
		g.refuse(path, "%s must be a list, not %s", key, diag.TypeOf(patch[key]))
	case strings.HasPrefix(key, reorderPrefix):
		g.checkOrder(original, patch, s, path)
	case !g.checkStrings(items, path):
	case key == retainKeys:
		for _, field := range data.SortedKeys(patch) {
			if patch[field] != nil && !isInstruction(field) && !slices.Contains(items, any(field)) {
				g.refuse(path, "%s leaves out %q, which the patch sets", key, field).Hint = "add it to the list"
			}
		}
	default:
		for i, item := range items {
			if !slices.Contains(data.Get[[]any](original, name), item) {
				g.refuseDeletion(path.Index(i), "%s from %s, which does not have it", diag.Value(item), name).Hint = "remove it from the patch"
			}
		}
	}
}

func (g *guard) refuseDirective(value any, path data.Path) {
	problem := g.refuse(path, `%s must be "delete" or "replace", not %s`, directive, diag.Value(value))
	if value == "merge" {
		problem.Hint = "merging is the default, so remove it"
	}
	problem.Suggest(diag.Nearest(data.Get[string](value), []string{"delete", "replace"}))
}

func (g *guard) checkOrder(original, patch data.Map, s schema, path data.Path) {
	instruction := path.LastKey()
	list, order := strings.TrimPrefix(instruction, reorderPrefix), data.Get[[]any](patch, instruction)
	_, field := s.child(list)
	change, changes := patch[list]
	switch key, merges := field.MergeKey(); {
	case !merges || changes && replaces(change, field) || key != "" && newKeyedList(original[list], key).malformed:
		g.refuse(path, "%s is not merged here, so the patch cannot reorder it", list).OnKey = true
	case key == "":
		g.checkStrings(order, path)
	default:
		for i, item := range order {
			g.hasMergeKey(item, key, path.Index(i))
		}
	}
}
