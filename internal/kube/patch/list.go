package patch

import (
	"cmp"
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A keyedList is a list of the object whose items a patch matches by a key.
type keyedList struct {
	key   string
	items map[any][]data.Map
	// names are the values of the key, in order, as text.
	names []string
	// malformed is set if an item has no usable key.
	malformed bool
}

func newKeyedList(list any, key string) keyedList {
	l := keyedList{key: key, items: map[any][]data.Map{}}
	for _, item := range data.Get[[]any](list) {
		if value := data.Get[any](item, key); isScalar(value) {
			l.items[value] = append(l.items[value], item.(data.Map))
			l.names = append(l.names, fmt.Sprint(value))
		} else {
			l.malformed = true
		}
	}
	return l
}

const replaceHint = `to write out the whole list, add the item {"$patch": "replace"}`

func (g *guard) checkItems(original keyedList, items []any, s schema, path data.Path) {
	list := path.LastKey()
	if original.malformed {
		g.refuse(path, "the object has an item without a %s in %s, so the lists cannot be merged", original.key, list).Hint = replaceHint
		return
	}
	seen := map[any]bool{}
	for i, item := range items {
		at := path.Index(i)
		fields, _ := item.(data.Map)
		if instruction, has := fields[directive]; has && instruction != "delete" {
			g.refuseItemDirective(instruction, at.Key(directive))
			continue
		}
		if !g.hasMergeKey(item, original.key, at) {
			continue
		}
		value, deletes := fields[original.key], fields[directive] == "delete"
		switch matches := original.items[value]; {
		case deletes && len(matches) == 0:
			problem := g.refuseDeletion(at.Key(original.key), "the item with %s %s, which %s does not have", original.key, diag.Value(value), list)
			original.offerNames(problem, value)
		case deletes:
			delete(original.items, value) // deletions come first, so another item may take its place
		case seen[value] || len(matches) > 1:
			g.refuse(at.Key(original.key), "%s is merged by %s, and two of its items have %s", list, original.key, diag.Value(value)).Hint = replaceHint
		case len(matches) == 1 && isOtherPort(matches[0], fields):
			g.refuse(at.Key("protocol"), "%s is merged by %s alone, so this would replace the port named %s",
				list, original.key, diag.Value(matches[0]["name"])).Hint = replaceHint
		case len(matches) == 1:
			g.checkMap(matches[0], fields, s, at)
		case list != "containers" && list != "initContainers" || g.isNewContainer(original, fields, at):
			g.checkMap(nil, fields, s, at)
		}
		seen[value] = seen[value] || !deletes
	}
}

// isOtherPort reports whether a patch means to add a port's number for a second protocol.
func isOtherPort(original, patch data.Map) bool {
	protocol, name := data.Get[string](patch, "protocol"), data.Get[string](patch, "name")
	return protocol != "" && protocol != cmp.Or(data.Get[string](original, "protocol"), "TCP") &&
		name != "" && original["name"] != nil && original["name"] != name
}

func (l keyedList) offerNames(problem *diag.Problem, value any) {
	if len(l.names) > 0 {
		problem.Hint = "it has " + diag.AllOf(l.names)
	}
	if name, isText := value.(string); isText {
		problem.Suggest(diag.Nearest(name, slices.DeleteFunc(slices.Clone(l.names), func(other string) bool { return other == name })))
	}
}

func (g *guard) refuseItemDirective(instruction any, path data.Path) {
	if instruction != "replace" {
		g.refuseDirective(instruction, path)
		return
	}
	// The merge would drop the whole list, and this item with it.
	g.refuse(path, `in a list, %s: "replace" replaces the whole list, and must be an item of its own`, directive).
		Hint = `to replace one item, delete it with "$patch": "delete" and then add it again`
}

func (g *guard) hasMergeKey(item any, key string, path data.Path) bool {
	list := path[len(path)-2].Key
	fields, isMap := item.(data.Map)
	switch value := fields[key]; {
	case !isMap:
		g.refuse(path, "an item of %s must be a map with a %s, not %s", list, key, diag.TypeOf(item))
	case value == nil:
		problem := g.refuse(path, "%s is merged by %s, which this item lacks", list, key)
		problem.Hint = fmt.Sprintf("add the %s of the item to change or to add", key)
		if typed := diag.Misspelled(key, data.SortedKeys(fields)); typed != "" && typed != key {
			problem.Path, problem.OnKey = path.Key(typed), true
			problem.Suggest(key)
		}
	case !isScalar(value):
		g.refuse(path.Key(key), "%s is merged by %s, which must be a string or a number, not %s", list, key, diag.TypeOf(value))
	default:
		return true
	}
	return false
}

// isNewContainer refuses a container that matches none of the object's, unless it is
// complete. With a name that is nearly another's, an image alone is more likely a change to that one.
func (g *guard) isNewContainer(original keyedList, container data.Map, path data.Path) bool {
	name := fmt.Sprint(container["name"])
	slip := diag.Misspelled(name, original.names)
	hasImage, hasCommand := container["image"] != nil, container["command"] != nil || container["args"] != nil
	if hasImage && (slip == "" || slip == name || hasCommand) {
		return true
	}
	problem := g.refuse(path.Key("name"), "%s has no container named %q", path[len(path)-2].Key, name)
	original.offerNames(problem, name)
	if hasImage {
		problem.Message += ", and a new one with so near a name needs a command or args"
	} else {
		problem.Message += ", and a new one needs an image"
	}
	return false
}
