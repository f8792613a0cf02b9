package cuepkg

import (
	"encoding/base64"
	"math"
	"strconv"

	"cuelang.org/go/cue"
	"cuelang.org/go/cue/ast"
	"cuelang.org/go/cue/errors"
	"cuelang.org/go/cue/token"

	"addgen.dev/addgen/internal/data"
)

// Plain converts a concrete value, with its defaults, to a plain one. Bytes become
// base64, as in `cue export`. It stops at the first part that is an error or not concrete.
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
		raw, err := v.Bytes()
		return base64.StdEncoding.EncodeToString(raw), err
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

// Unknown stands in a plain value for one that is not known. [Fillable] makes it _.
const Unknown = "\x00unknown"

// Fillable returns a plain value in the form that CUE takes as it would the same text in a
// file. Given Go's own values, it reads nil as _, and prints 100.0 as 1E+2.
func Fillable(plain any) any {
	return data.MapScalars(plain, func(scalar any) any {
		number, isFloat := scalar.(float64)
		switch {
		case scalar == Unknown:
			return nil
		case scalar == nil:
			return ast.NewNull()
		case !isFloat:
			return scalar
		case number == math.Trunc(number):
			return ast.NewLit(token.FLOAT, strconv.FormatFloat(number, 'f', 1, 64))
		}
		return ast.NewLit(token.FLOAT, strconv.FormatFloat(number, 'f', -1, 64))
	})
}

func plainMap(v cue.Value) (any, error) {
	fields, err := v.Fields()
	if err != nil {
		return nil, err
	}
	plain := data.Map{}
	for fields.Next() {
		if plain[fields.Selector().Unquoted()], err = Plain(fields.Value()); err != nil {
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
