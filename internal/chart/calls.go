package chart

import (
	"slices"
	"strconv"
	"strings"

	"addgen.dev/addgen/internal/data"
)

func changesFirstArgument(function string) bool {
	return function == "set" || strings.Contains(strings.ToLower(function), "merge")
}

// call returns what a template function makes of its arguments, and notes what it reads of them.
func (t *tracer) call(function string, args []*term) *term {
	if len(args) == 0 {
		return nil
	}
	if plain, isStrict := strings.CutPrefix(function, "must"); isStrict && plain != "" {
		function = strings.ToLower(plain[:1]) + plain[1:]
	}
	first, rest, last := args[0], args[1:], args[len(args)-1]
	switch function {
	case "not", "empty", "len", "kindIs", "kindOf", "typeIs", "typeIsLike", "typeOf", "eq", "ne":
		return nil
	case "and", "or", "default", "coalesce", "deepCopy", "merge", "mergeOverwrite":
		return union(args...)
	case "ternary":
		return union(args[:len(args)-1]...)
	case "required":
		return last
	case "omit", "unset":
		return first
	case "concat", "compact", "uniq", "reverse", "rest", "initial", "slice", "without", "values":
		return listOf(union(args...).get(anyKey))
	case "pick":
		picked := map[string]*term{}
		for _, key := range union(rest...).keys() {
			picked[key] = first.get(key)
		}
		return &term{fields: picked}
	case "index", "get":
		return first.index(rest...)
	case "hasKey":
		first.index(rest...)
		return nil
	case "keys":
		union(args...).get(anyKey)
		return nil
	case "dig":
		if len(args) > 2 {
			return union(last.index(args[:len(args)-2]...), args[len(args)-2])
		}
	case "first":
		return first.get(indexKey("0"))
	case "last":
		return first.get(anyKey)
	case "pluck":
		return listOf(union(rest...).index(first))
	case "list", "tuple":
		items := map[string]*term{}
		for i, item := range args {
			items[indexKey(strconv.Itoa(i))] = item
		}
		return &term{fields: items}
	case "append", "push", "prepend":
		return listOf(first.get(anyKey), last)
	case "dict":
		return dictOf(args)
	case "set":
		return union(first, dictOf(rest))
	case "print", "printf":
		if text, known := printed(function, args); known {
			return &term{texts: []string{text}}
		}
	case "include":
		names := first.keys()
		if slices.Contains(names, anyKey) {
			names = data.SortedKeys(t.templates)
		}
		for _, name := range names {
			t.include(name, last)
		}
		return nil
	case "tpl":
		// What the text reads is looked for in the text; see [templatedText].
		first.useWhole()
		return nil
	}
	union(args...).useWhole()
	return nil
}

func listOf(items ...*term) *term { return &term{fields: map[string]*term{anyKey: union(items...)}} }

func dictOf(pairs []*term) *term {
	var entries []*term
	for i := 0; i+1 < len(pairs); i += 2 {
		for _, key := range pairs[i].keys() {
			entries = append(entries, &term{fields: map[string]*term{key: pairs[i+1]}})
		}
	}
	return union(entries...)
}

// printed joins texts that are known, as charts do to name a template or a key.
func printed(function string, args []*term) (text string, known bool) {
	for i, arg := range args {
		keys := arg.keys()
		if len(keys) > 1 || strings.HasPrefix(keys[0], anyKey) {
			return "", false
		}
		if function == "print" || i == 0 {
			text += keys[0]
		} else {
			text = strings.Replace(text, "%s", keys[0], 1)
		}
	}
	return text, !strings.Contains(text, "%")
}
