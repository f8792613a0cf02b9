package addon

import (
	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/schema"
)

// A bytesDefault is a parameter's default that is or holds bytes. Plain data has them
// in base64, so a template that encodes the parameter would do so a second time.
type bytesDefault struct {
	path  data.Path // in the inputs
	plain any
	value cue.Value
}

func findBytesDefaults(params cue.Value, path data.Path) (found []bytesDefault) {
	for fields, err := params.Fields(); err == nil && len(path) < schema.MaxDepth && fields.Next(); {
		at := path.Key(fields.Selector().Unquoted())
		chosen, hasDefault := fields.Value().Default()
		if plain, err := cuepkg.Plain(chosen); !hasDefault {
			found = append(found, findBytesDefaults(chosen, at)...)
		} else if err == nil && holdsBytes(chosen) {
			found = append(found, bytesDefault{at, plain, chosen})
		}
	}
	return found
}

func holdsBytes(value cue.Value) (found bool) {
	value.Walk(nil, func(part cue.Value) { found = found || part.Kind() == cue.BytesKind })
	return found
}

// withBytes returns inputs with those defaults as CUE has them.
func (a *Addon) withBytes(inputs data.Map) data.Map {
	for _, fallback := range a.bytesDefaults {
		if data.Equal(data.At(inputs, fallback.path), fallback.plain) {
			inputs = data.With(inputs, fallback.path, fallback.value).(data.Map)
		}
	}
	return inputs
}
