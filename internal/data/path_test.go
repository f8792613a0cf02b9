package data

import "testing"

func TestPathsReadBack(t *testing.T) {
	for text, path := range map[string]Path{
		`addons.my-addon.replicas`:  Keys("addons", "my-addon", "replicas"),
		`labels."example.com/team"`: Keys("labels", "example.com/team"),
		`args[0][12].name`:          Keys("args").Index(0).Index(12).Key("name"),
		`""."a=b"."say \"\n\""`:     Keys("", "a=b", "say \"\n\""),
	} {
		expect(t, path.String(), text)
		parsed, err := ParsePath(text)
		if err != nil {
			t.Errorf("%s: %v", text, err)
		}
		expect(t, parsed, path)
	}
}

func TestMalformedPathsAreRefused(t *testing.T) {
	for _, text := range []string{"", "a.", "a..b", "[0]", "a[-1]", "a[1234567890]", `a."b`, `a."\q"`} {
		if path, err := ParsePath(text); err == nil {
			t.Errorf("%q was read as %s", text, path)
		}
	}
}

func TestPathsCanShareAPrefix(t *testing.T) {
	prefix := append(make(Path, 0, 8), Step{Key: "a"})
	paths := []Path{prefix.Index(0), prefix.Key("b"), prefix.Join(Keys("c")), prefix.Index(1)}
	for i, want := range []string{"a[0]", "a.b", "a.c", "a[1]"} {
		expect(t, paths[i].String(), want)
	}
}

func TestOutsideLists(t *testing.T) {
	keys := Keys("a", "b")
	expect(t, keys.OutsideLists(), keys)
	expect(t, keys.Index(1).Key("c").Index(0).OutsideLists(), keys)
}

func TestOverlaps(t *testing.T) {
	parent, child := Keys("a"), Keys("a", "b")
	expect(t, child.HasPrefix(parent), true)
	expect(t, parent.HasPrefix(child), false)
	expect(t, parent.Overlaps(child), true)
	expect(t, child.Overlaps(Keys("a", "c")), false)
	expect(t, parent.Index(0).Overlaps(parent.Key("")), false)
}
