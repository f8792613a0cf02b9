package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"addgen.dev/addgen/internal/data"
)

// An item is a part of a list, with the label that finds it in the other list.
type item struct {
	label string
	value any
}

func (c *comparer) compareLists(owner string, before, after []any) {
	if c.live && kindOf(c.id) == "Pod" {
		before = withoutInjected(before, after)
	}
	beforeItems, wasLabelled := labelled(owner, before)
	afterItems, isLabelled := labelled(owner, after)
	if wasLabelled && isLabelled {
		c.compareLabelled(owner, beforeItems, afterItems)
	} else {
		c.compareByPosition(owner, before, after)
	}
}

func (c *comparer) compareLabelled(owner string, before, after []item) {
	old, current := byLabel(before), byLabel(after)
	var oldOrder, newOrder []any
	for _, item := range before {
		if _, stays := current[item.label]; stays {
			oldOrder = append(oldOrder, item.label)
		} else {
			c.compare(step{item.label, true}, owner, item.value, nil)
		}
	}
	for _, item := range after {
		previous, existed := old[item.label]
		if existed {
			newOrder = append(newOrder, item.label)
		}
		first := len(c.fields)
		c.compare(step{item.label, true}, owner, previous, item.value)
		if owner == "env" && (readsSecret(previous) || readsSecret(item.value)) {
			hideValues(c.fields[first:])
		}
	}
	if isSet := owner == "subjects"; !isSet && !slices.Equal(oldOrder, newOrder) {
		c.report(reordering(oldOrder, newOrder))
	}
}

// reordering shows the stretch in which two orders of the same labels differ.
func reordering(before, after []any) Field {
	start, end := 0, len(before)
	for before[start] == after[start] {
		start++
	}
	for before[end-1] == after[end-1] {
		end--
	}
	return Field{Before: before[start:end], After: after[start:end], Reordered: true}
}

func byLabel(items []item) map[string]any {
	values := make(map[string]any, len(items))
	for _, item := range items {
		values[item.label] = item.value
	}
	return values
}

// compareByPosition sets aside the ends that two lists share, so that one
// insertion does not make every later item differ.
func (c *comparer) compareByPosition(owner string, before, after []any) {
	start := 0
	for start < min(len(before), len(after)) && c.equivalent(owner, before[start], after[start]) {
		start++
	}
	for start < min(len(before), len(after)) && c.equivalent(owner, before[len(before)-1], after[len(after)-1]) {
		before, after = before[:len(before)-1], after[:len(after)-1]
	}
	for i := start; i < max(len(before), len(after)); i++ {
		index := data.Path{}.Index(i)
		first := len(c.fields)
		c.compare(step{strconv.Itoa(i), true}, owner, data.At(before, index), data.At(after, index))
		if len(c.fields) > first && (followsCredentialFlag(before, i) || followsCredentialFlag(after, i)) {
			c.fields[first] = hidden(c.fields[first])
		}
	}
}

// equivalent reports whether two items are equal once defaults are counted.
// Trials do not nest, because each level of lists would double the work.
func (c *comparer) equivalent(owner string, before, after any) bool {
	if identical(before, after) {
		return true
	}
	if c.onTrial {
		return false
	}
	trial := comparer{pair: c.pair, path: slices.Clip(c.path), onTrial: true}
	trial.compare(step{isItem: true}, owner, before, after)
	return trial.fields == nil
}

// labelled labels each item of a list, if all have a name or the like.
func labelled(owner string, list []any) ([]item, bool) {
	var items []item
	if owner == "args" || owner == "command" {
		items = flags(list)
	} else {
		for _, value := range list {
			label := labelOf(owner, value)
			if label == "" {
				return nil, false
			}
			items = append(items, item{label, value})
		}
	}
	seen := make(map[string]int, len(items))
	for i := range items {
		for seen[items[i].label]++; seen[items[i].label] > 1; seen[items[i].label]++ {
			items[i].label += "#" + strconv.Itoa(seen[items[i].label])
		}
	}
	return items, true
}

func labelOf(owner string, value any) string {
	text := func(key string) string { return data.Get[string](value, key) }
	switch owner {
	case "volumeMounts":
		return text("mountPath")
	case "tolerations":
		return cmp.Or(text("key"), "*")
	case "topologySpreadConstraints":
		return text("topologyKey")
	case "volumeClaimTemplates":
		return data.Get[string](value, "metadata", "name")
	case "subjects":
		return text("kind") + " " + strings.TrimPrefix(text("namespace")+"/", "/") + text("name")
	case "ports":
		for _, key := range []string{"containerPort", "port"} {
			if port := data.Get[any](value, key); port != nil && text("name") == "" {
				return fmt.Sprint(port)
			}
		}
	}
	return text("name")
}

// flags labels arguments by flag. A word that follows a flag without "=" takes
// that flag's label too, and other words take their position among such words.
func flags(arguments []any) []item {
	items := make([]item, len(arguments))
	words, pending := 0, ""
	for i, argument := range arguments {
		text, _ := argument.(string)
		name, _, hasValue := strings.Cut(text, "=")
		switch {
		case strings.HasPrefix(name, "-") && !strings.ContainsAny(name, " \t\n"):
			items[i], pending = item{name, argument}, name
			if hasValue {
				pending = ""
			}
		case pending != "":
			items[i], pending = item{pending + " value", argument}, ""
		default:
			items[i] = item{strconv.Itoa(words), argument}
			words++
		}
	}
	return items
}
