package cuepkg

import (
	"cuelang.org/go/cue"
	"cuelang.org/go/cue/errors"

	"addgen.dev/addgen/internal/data"
)

// Plain converts a concrete value, with its defaults, to a plain one. Bytes
// become a string. It stops at the first part that is an error or not concrete.
func Plain(v cue.Value) (any, error) {
	kind := v.Kind()
	if kind == cue.BottomKind {
		v, _ = v.Default()
		kind = v.Kind()
	}
	switch kind {
	case cue.StructKind:
		return plainMap(v)
	case cue.ListKind:
		return plainList(v)
	case cue.StringKind:
		return v.String()
	case cue.BytesKind:
		text, err := v.Bytes()
		return string(text), err
	case cue.BoolKind:
		return v.Bool()
	case cue.IntKind:
		number, err := v.Int64()
		if err != nil {
			return nil, errors.Newf(v.Pos(), "this number does not fit in 64 bits")
		}
		return number, nil
	case cue.FloatKind:
		return v.Float64()
	case cue.NullKind:
		return nil, nil
	}
	if err := v.Validate(cue.Concrete(true)); err != nil {
		return nil, err
	}
	return nil, errors.Newf(v.Pos(), "%s has no single value", v.Path())
}

// plainMap takes the labels from CUE's own node. Value.Fields would first sort
// them into source order, which a map forgets, at a tenth of a cold run's time.
func plainMap(v cue.Value) (any, error) {
	node := v.Core()
	arcs := node.V.DerefValue().Arcs
	plain := make(data.Map, len(arcs))
	for _, arc := range arcs {
		if !arc.Label.IsString() {
			continue
		}
		name := arc.Label.StringValue(node.R)
		field := v.LookupPath(cue.MakePath(cue.Str(name)))
		if !field.Exists() {
			// It is optional, or required and missing, which is an error.
			if err := v.Validate(cue.Concrete(true)); err != nil {
				return nil, err
			}
			continue
		}
		var err error
		if plain[name], err = Plain(field); err != nil {
			return nil, err
		}
	}
	return plain, nil
}

func plainList(v cue.Value) (any, error) {
	items, err := v.List()
	if err != nil {
		return nil, err
	}
	plain := []any{}
	for items.Next() {
		item, err := Plain(items.Value())
		if err != nil {
			return nil, err
		}
		plain = append(plain, item)
	}
	return plain, nil
}
