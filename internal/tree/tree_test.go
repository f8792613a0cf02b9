package tree

import (
	"slices"
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

func sample() data.Map {
	return data.Map{"list": []any{"x"}, "map": data.Map{"blank": nil, "set": int64(1)}}
}

func TestDataReadsBack(t *testing.T) {
	if got := FromData(sample()).Data(); !data.Equal(got, sample()) {
		t.Errorf("got %v", got)
	}
}

func TestLookUps(t *testing.T) {
	root := FromData(sample())
	if item := root.At(data.Keys("list").Index(0)); item == nil || item.Value != "x" {
		t.Errorf("list[0] is %v", item)
	}
	if !root.Has(data.Keys("map", "blank")) || root.Has(data.Keys("list").Index(1)) || root.Get("absent").Has(nil) {
		t.Error("Has must hold for a null, and not for what is missing")
	}
	if closest, exact := root.Closest(data.Keys("map", "absent", "below")); exact || closest != root.Get("map") {
		t.Errorf("Closest = %v, %v", closest, exact)
	}
}

func TestWalkSkipsChildrenOnRequest(t *testing.T) {
	var visited []string
	FromData(sample()).Walk(nil, func(path data.Path, node *Node) bool {
		visited = append(visited, path.String())
		return node.Kind != List
	})
	if want := []string{"", "list", "map", "map.blank", "map.set"}; !slices.Equal(visited, want) {
		t.Errorf("visited %q, want %q", visited, want)
	}
}

func TestPlace(t *testing.T) {
	root := FromData(sample())
	root.Walk(nil, func(path data.Path, node *Node) bool {
		node.KeySpan.Source = &diag.Source{Name: "key of " + path.String()}
		node.Span.Source = &diag.Source{Name: "value of " + path.String()}
		return true
	})
	set, absent := data.Keys("map", "set"), data.Keys("map", "absent")
	for _, test := range []struct {
		problem diag.Problem
		want    string
	}{
		{diag.Problem{Path: set}, "value of map.set"},
		{diag.Problem{Path: set, OnKey: true}, "key of map.set"},
		{diag.Problem{Path: data.Keys("list")}, "key of list"},
		{diag.Problem{Path: data.Keys("map", "blank")}, "key of map.blank"},
		{diag.Problem{Path: absent}, "key of map"},
		{diag.Problem{Path: absent, Related: []data.Path{set}}, "value of map.set"},
		{diag.Problem{Path: set, Related: []data.Path{data.Keys("list")}}, "value of map.set"},
	} {
		if got := root.Place(test.problem).Span.File(); got != test.want {
			t.Errorf("%+v is at the %s, want the %s", test.problem, got, test.want)
		}
	}
	if placed := root.Place(diag.Problem{Path: absent, Replacement: "x"}); placed.Replacement != "" {
		t.Error("a missing value's replacement would overwrite its parent's key")
	}
}
