package tree

import "slices"

// AreMaps reports whether over is a map that has a map to merge with. Base may be nil.
func AreMaps(base, over *Node) bool { return base != nil && base.Kind == Map && over.Kind == Map }

// MergeFields returns a map at the place of over, with the fields of base and then those that only over has.
// Each field of over is as merge makes it, from a base that may be nil, and is left out if that is nil.
func MergeFields(base, over *Node, merge func(key string, base, over *Node) *Node) *Node {
	merged := *over
	merged.Fields = append(make([]Field, 0, len(base.Fields)+len(over.Fields)), base.Fields...)
	index := make(map[string]int, len(base.Fields))
	for i, field := range base.Fields {
		index[field.Key] = i
	}
	for _, field := range over.Fields {
		if i, found := index[field.Key]; found {
			merged.Fields[i].Node = merge(field.Key, base.Fields[i].Node, field.Node)
		} else {
			merged.Fields = append(merged.Fields, Field{field.Key, merge(field.Key, nil, field.Node)})
		}
	}
	merged.Fields = slices.DeleteFunc(merged.Fields, func(field Field) bool { return field.Node == nil })
	return &merged
}
