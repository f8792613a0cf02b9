package cuepkg

import "cuelang.org/go/cue"

// Panics runs an evaluation and reports whether it panics. CUE does on a few
// faulty files, and on more when asked for the parts of a value that has an error.
func Panics(evaluate func()) (did bool) {
	defer func() { did = recover() != nil }()
	evaluate()
	return false
}

// Expr is v.Expr, but finds no parts where v does not exist or CUE fails to evaluate them.
func Expr(v cue.Value) (op cue.Op, parts []cue.Value) {
	Panics(func() { op, parts = v.Expr() })
	return op, parts
}
