package catalog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// Many strings differ in every cluster of a fleet, and a template only copies them into its
// objects, whole or as part of a longer one. It is evaluated once with a stand-in for each
// such string, and every cluster puts its own in the stand-in's places.

// A stand-in is the name of a read between two marks. They are random, so that no user's text can pose as one.
var standInMark = fmt.Sprintf("\x00%016x", rand.Uint64())

func standIn(r read) string { return standInMark + r.input + "." + r.field + standInMark }

// A slot is a place in a template's objects whose string holds stand-ins.
type slot struct {
	path data.Path
	// parts are the template's own text and the names of reads, in turn.
	parts []string
}

func (s slot) text(inputs Inputs) string {
	parts := slices.Clone(s.parts)
	for i := 1; i < len(parts); i += 2 {
		input, field, _ := strings.Cut(parts[i], ".")
		parts[i] = data.Get[string](inputs, input, field)
	}
	return strings.Join(parts, "")
}

// findSlots appends the slots in value. It overwrites the array under path.
func findSlots(slots []slot, value any, path data.Path) []slot {
	switch value := value.(type) {
	case string:
		if strings.Contains(value, standInMark) {
			slots = append(slots, slot{slices.Clone(path), strings.Split(value, standInMark)})
		}
	case []any:
		for i, item := range value {
			slots = findSlots(slots, item, append(path, data.Step{Index: i, InList: true}))
		}
	case data.Map:
		for key, item := range value {
			slots = findSlots(slots, item, append(path, data.Step{Key: key}))
		}
	}
	return slots
}

// filled returns a result's objects with the real strings in their slots.
func (r result) filled(inputs Inputs) []kube.Object {
	objects := slices.Clone(r.objects)
	for _, slot := range r.slots {
		index := slot.path[0].Index
		objects[index] = data.With(objects[index], slot.path[1:], slot.text(inputs)).(kube.Object)
	}
	return objects
}
