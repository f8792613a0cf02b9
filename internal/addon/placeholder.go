package addon

import (
	"slices"
	"strings"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/schema"
)

// A secret that was not read has a placeholder, on which a template that parses it fails.
// Such a failure changes with the placeholder, while a mistake of the template's own stays
// the same. So a template that fails is evaluated again, with _ for each placeholder.

// withoutPlaceholderFaults takes from a result the failures that only a placeholder causes.
func (t *template) withoutPlaceholderFaults(found result, picked data.Map, read reader) result {
	blanked := data.MapScalars(picked, func(scalar any) any {
		if scalar == schema.Unresolved {
			return cuepkg.Unknown
		}
		return scalar
	}).(data.Map)
	if data.Equal(blanked, picked) || cuepkg.Field(t.fill(picked), "params").Validate() != nil {
		return found
	}
	withBlanks := t.run(blanked, read).faults
	found.faults = slices.DeleteFunc(found.faults, func(fault Fault) bool { return !slices.Contains(withBlanks, fault) })
	if len(found.faults) > 0 {
		return found
	}
	if t.gives == "objects" {
		return t.partialObjects(picked, blanked)
	}
	return result{rules: found.rules}
}

// partialObjects returns the objects with a placeholder for each value that needs a secret.
func (t *template) partialObjects(picked, blanked data.Map) result {
	a := t.addon
	value, reading := cuepkg.Field(t.fill(picked), t.gives), partialReader{}
	plain := reading.read(value, cuepkg.Field(t.fill(blanked), t.gives), nil)
	if reading.mistake != nil {
		return result{faults: a.faultsOf(reading.mistake)}
	}
	for _, path := range reading.fromSecrets {
		span, _ := a.locate(value, path, true)
		if len(path) == 0 {
			return result{faults: []Fault{a.conditionalOnSecret(span)}}
		}
		// What a condition adds to a Secret as a whole is judged on export.
		id := kube.Identify(data.Get[data.Map](data.At(plain, path[:1])))
		if below := path[1:]; !isSecretData(id, below) && !isChecksumPath(below) && (!id.IsSecret() || len(below) > 0) {
			return result{faults: []Fault{a.leak(span, "an object")}}
		}
	}
	return t.objectsOf(plain, value, picked)
}

// A partialReader makes plain data of a value that fails in places.
type partialReader struct {
	// fromSecrets are the paths of the values that hold a placeholder or fail on one.
	fromSecrets []data.Path
	// mistake is a failure that no placeholder causes.
	mistake error
	// failures counts both kinds.
	failures int
}

func (r *partialReader) read(value, withBlanks cue.Value, path data.Path) any {
	plain, err := cuepkg.Plain(value)
	before, fields, items := r.failures, data.Map{}, []any(nil)
	chosen, _ := value.Default()
	for parts, notComposite := chosen.Fields(cue.All()); notComposite == nil && parts.Next(); {
		switch label := parts.Selector(); label.Type() {
		case cue.IndexLabel:
			items = append(items, r.read(parts.Value(), withBlanks.LookupPath(cue.MakePath(label)), path.Index(label.Index())))
		case cue.StringLabel:
			fields[label.Unquoted()] = r.read(parts.Value(), withBlanks.LookupPath(cue.MakePath(label)), path.Key(label.Unquoted()))
		}
	}
	if err == nil {
		if text, isText := plain.(string); isText && strings.Contains(text, schema.Unresolved) {
			r.fromSecrets = append(r.fromSecrets, path)
		}
		return plain
	}
	if r.failures == before { // so the failure is not that of a part
		r.failures++
		if _, other := cuepkg.Plain(withBlanks); other != nil && other.Error() == err.Error() {
			r.mistake = err
		} else {
			r.fromSecrets = append(r.fromSecrets, path)
		}
		if len(path) == 2 { // all of a Secret's data, or else a leak
			fields[kube.UnknownKeys] = schema.Unresolved
		}
	}
	switch {
	case items != nil:
		return items
	case len(fields) > 0:
		return fields
	}
	return schema.Unresolved
}
