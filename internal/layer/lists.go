package layer

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/tree"
)

// A ListRule says what a layer's list does to that of the earlier layers.
type ListRule uint8

// The rules.
const (
	// Replace takes the later list alone.
	Replace ListRule = iota
	// AddItems appends the items that are new.
	AddItems
	// AddFlags appends every argument, and drops the earlier flags of the same names.
	AddFlags
)

// directive is the key of {"$patch": "replace"}, the first item of a list that starts afresh.
const directive = "$patch"

func isDirective(item *tree.Node) bool { return item.Get(directive) != nil }

func startsAfresh(list *tree.Node) bool { return len(list.Items) == 0 || isDirective(list.Items[0]) }

func (m *merger) mergeLists(base, over *tree.Node, path data.Path) *tree.Node {
	over = m.overNothing(over, path)
	adds := base != nil && base.Kind == tree.List && !startsAfresh(over)
	// Asking for the rule loads the addon, which is otherwise done later and in parallel.
	if !adds && !slices.ContainsFunc(over.Items, isDirective) {
		return over
	}
	rule := m.schema.ListRule(path)
	if rule == Replace {
		return over
	}
	merged := *over
	merged.Items = m.withoutDirectives(over.Items, path)
	switch {
	case adds && rule == AddFlags:
		merged.Items = append(kube.WithoutFlags(base.Items, merged.Items, spelling), merged.Items...)
	case adds:
		merged.Items = withoutDuplicates(slices.Concat(base.Items, merged.Items))
	}
	return &merged
}

func (m *merger) withoutDirectives(items []*tree.Node, path data.Path) (rest []*tree.Node) {
	for i, item := range items {
		if !isDirective(item) {
			rest = append(rest, item)
		} else if i > 0 || len(item.Fields) > 1 || item.Get(directive).Value != "replace" {
			m.report(diag.Error, diag.InvalidValue, item.Get(directive).KeySpan, path,
				`this list takes $patch only as {"$patch": "replace"}, an item of its own that comes first`,
				"start the list with that item to drop those of earlier layers, and then write all that should stay")
		}
	}
	return rest
}

// withoutDuplicates keeps, of equal items, the place of the first and the origin of the last.
func withoutDuplicates(items []*tree.Node) (distinct []*tree.Node) {
	places := make(map[string]int, len(items))
	for _, item := range items {
		identity := item.DataWith(func(scalar *tree.Node) any { return spelling(scalar) })
		if toleration, isMap := identity.(data.Map); isMap {
			// Kubernetes goes by the first toleration of a taint, so a second with another time would do nothing.
			identity = data.Without(toleration, "tolerationSeconds")
		}
		key := string(data.AppendKey(nil, identity))
		if i, repeated := places[key]; repeated {
			distinct[i] = item
		} else {
			places[key] = len(distinct)
			distinct = append(distinct, item)
		}
	}
	return distinct
}

// spelling returns a scalar as text. Unquoted ones have no type yet: 1.30 may be "1.30", and so is not 1.3.
func spelling(scalar *tree.Node) string {
	if scalar.Unquoted {
		return scalar.Text
	}
	return fmt.Sprint(scalar.Value)
}
