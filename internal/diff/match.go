package diff

import (
	"fmt"
	"maps"
	"slices"

	"addgen.dev/addgen/internal/kube"
)

// match returns the old form, or nil, of each new object, and the old objects that are left.
func match(old []oldObject, current []Object) (matches, unmatched []*oldObject, err error) {
	left := make(map[kube.ID]*oldObject, len(old))
	for i, object := range old {
		id := identity(object.id)
		if first := left[id]; first == nil {
			left[id] = &old[i]
		} else if !identical(first.content, object.content) {
			return nil, nil, fmt.Errorf("%s holds a second, different %s (the first is in %s); keep the one that is applied", object.file, describe(object.id), first.file)
		}
	}
	matches = make([]*oldObject, len(current))
	for i, object := range current {
		id := identity(object.ID)
		matches[i] = left[id]
		delete(left, id)
	}
	matchWithoutNamespace(old, current, matches, left)
	return matches, slices.Collect(maps.Values(left)), nil
}

// matchWithoutNamespace pairs objects of which one states no namespace. Helm
// leaves it to kubectl, and the server drops that of a cluster-wide object.
func matchWithoutNamespace(old []oldObject, current []Object, matches []*oldObject, left map[kube.ID]*oldObject) {
	byName := map[kube.ID][]*oldObject{}
	for i, object := range old {
		if id := identity(object.id); left[id] == &old[i] {
			id.Namespace = ""
			byName[id] = append(byName[id], &old[i])
		}
	}
	for i, object := range current {
		id := identity(object.ID)
		id.Namespace = ""
		for _, candidate := range byName[id] {
			if free := identity(candidate.id); matches[i] == nil && left[free] != nil && (free.Namespace == "" || object.ID.Namespace == "") {
				matches[i] = candidate
				delete(left, free)
			}
		}
	}
}
