package diff

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
)

// clusterName stands for each cluster's own name in a change that several share but for that.
const clusterName = "<cluster>"

// groupByName joins the changes to single clusters that differ only by those clusters' names.
func groupByName(groups []Group) (joined []Group) {
	indexes := map[string]int{}
	for _, group := range groups {
		if len(group.Clusters) > 1 || strings.Contains(group.content(), clusterName) {
			joined = append(joined, group)
			continue
		}
		general := group.withText(func(text string) string { return replaceWord(text, group.Clusters[0], clusterName) })
		if i, found := indexes[general.content()]; found {
			joined[i] = Group{Change: general, Clusters: append(joined[i].Clusters, group.Clusters...), ByName: true}
		} else {
			indexes[general.content()] = len(joined)
			joined = append(joined, group)
		}
	}
	return joined
}

// content is equal for equal changes.
func (c *Change) content() string {
	text, _ := data.JSON(c, "") // plain values always encode
	return string(text)
}

// withText returns a copy of c in which edit has changed each text that comes from the objects.
func (c *Change) withText(edit func(string) string) *Change {
	edited := *c
	edited.ID.Name, edited.ID.Namespace = edit(c.ID.Name), edit(c.ID.Namespace)
	edited.Gained, edited.Lost, edited.Steps = editAll(c.Gained, edit), editAll(c.Lost, edit), editAll(c.Steps, edit)
	edited.Fields = editAll(c.Fields, func(f Field) Field {
		f.Path, f.Before, f.After = edit(f.Path), editValue(f.Before, edit), editValue(f.After, edit)
		return f
	})
	return &edited
}

func editValue(value any, edit func(string) string) any {
	switch value := value.(type) {
	case string:
		return edit(value)
	case []any:
		return editAll(value, func(item any) any { return editValue(item, edit) })
	case data.Map:
		edited := make(data.Map, len(value))
		for key, field := range value {
			edited[edit(key)] = editValue(field, edit)
		}
		return edited
	}
	return value
}

func editAll[T any](items []T, edit func(T) T) []T {
	edited := slices.Clone(items)
	for i, item := range items {
		edited[i] = edit(item)
	}
	return edited
}

// replaceWord replaces word wherever no letter or digit adjoins it, so that c1 is not found in c10.
func replaceWord(text, word, replacement string) string {
	adjoins := func(i int) bool {
		return i >= 0 && i < len(text) && (text[i] >= '0' && text[i] <= '9' || text[i]|0x20 >= 'a' && text[i]|0x20 <= 'z')
	}
	var edited strings.Builder
	for i := 0; i < len(text); i++ {
		if word != "" && strings.HasPrefix(text[i:], word) && !adjoins(i-1) && !adjoins(i+len(word)) {
			edited.WriteString(replacement)
			i += len(word) - 1
		} else {
			edited.WriteByte(text[i])
		}
	}
	return edited.String()
}
