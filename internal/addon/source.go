package addon

import (
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/manifest"
)

// Inputs are the values that a source may read, by their names in #Inputs.
type Inputs = data.Map

// A Source gives some of an addon's objects. It is safe for concurrent use.
type Source interface {
	// Objects returns the objects before the common settings, without null fields.
	// Other clusters may share them, so nothing changes them in place.
	Objects(Inputs) ([]manifest.Object, []Fault)
	// Reads reports whether they can depend on a field of an input, or on any if field is "".
	Reads(input, field string) bool
}

// Objects returns the objects of all the addon's sources.
func (a *Addon) Objects(inputs Inputs) ([]manifest.Object, []Fault) {
	objects, faults := a.Unaudited(inputs)
	if a.Own && !HasErrors(faults) {
		faults = append(faults, a.audit(objects, inputs)...)
	}
	return objects, faults
}

// Unaudited is [Addon.Objects] for objects that are only compared, never exported. An audit evaluates the sources several times.
func (a *Addon) Unaudited(inputs Inputs) (objects []manifest.Object, faults []Fault) {
	for _, source := range a.sources {
		more, mistakes := source.Objects(inputs)
		objects, faults = append(objects, more...), append(faults, mistakes...)
	}
	return objects, faults
}

// Reads reports whether any of the addon's sources does; see [Source].
func (a *Addon) Reads(input, field string) bool {
	return slices.ContainsFunc(a.sources, func(s Source) bool { return s.Reads(input, field) })
}
