package cuetext

import (
	"fmt"
	"slices"
	"strings"

	"cuelang.org/go/cue/errors"
)

// Explain words an error of CUE's anew. Its own text speaks of the evaluator
// and quotes values, so only arguments that are names or types are used.
func Explain(err errors.Error) (message, hint string) {
	says := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(FormatOf(err), word) })
	}
	format, args := Innermost(err).Msg()
	argument := func(fromEnd int) any {
		if fromEnd > len(args) {
			return ""
		}
		return args[len(args)-fromEnd]
	}
	switch {
	case says("imported and not used", "downloads nothing", "imports itself", "@if", "this file is in package", "redeclared"):
		return fmt.Sprintf(format, args...), ""
	case says("builtin package"):
		return fmt.Sprintf("CUE's standard library has no package %q", argument(1)), ""
	case says("unreferenced alias"):
		return fmt.Sprintf("%s is declared and never used", argument(1)), "remove it"
	case says("reference %q not found"):
		return "this name is not declared", "put text in double quotes"
	case says("explicit error"):
		return "this rule fails", ""
	case says("cycle"):
		return "this value depends on itself", ""
	case strings.Contains(err.Error(), "division by zero"):
		return "this divides by zero", ""
	case says("error in call to"):
		return "this function fails on these arguments", ""
	case strings.HasPrefix(format, "undefined field"), strings.HasPrefix(format, "cannot reference optional field"):
		return fmt.Sprintf("this refers to %v, which is not set there", argument(1)), ""
	case strings.HasPrefix(format, "invalid operands") && len(args) == 5:
		return fmt.Sprintf("the operator %v cannot take %v and %v", argument(3), argument(2), argument(1)), ""
	case says("non-concrete", "incomplete", "not concrete", "required field", "unresolved disjunction"):
		return "this depends on something that has a type or a constraint but no value", "give that a value or a default"
	case says("mismatched types") && len(args) == 4:
		return fmt.Sprintf("this cannot be both %v and %v", argument(2), argument(1)), ""
	case says("conflicting values") && slices.Contains([]string{"true", "false"}, fmt.Sprint(argument(1))):
		return "this condition does not hold", ""
	case says("conflicting values", "incompatible list lengths"):
		return "this has to equal another value of this file, and does not", ""
	case says("invalid value", "empty disjunction", "incompatible"):
		return "this value breaks a constraint of this file", ""
	case says("out of range", "out of bounds"):
		return "this index is outside its list", ""
	case says("cannot call"):
		return "this is not a function", "check its spelling"
	case says("cannot use", "invalid operand", "cannot range over", "invalid index", "invalid interpolation", "invalid operation"):
		return "a value here has the wrong type for this use", ""
	case says("arguments in call"):
		return "this function takes another number of arguments", ""
	case strings.Contains(err.Error(), "regexp"):
		return "this is not a valid regular expression", ""
	}
	return "this expression has no value", ""
}

// FormatOf joins the formats of err and the errors that it wraps.
func FormatOf(err error) string {
	var formats []string
	for ; err != nil; err = errors.Unwrap(err) {
		if cueError, ok := err.(errors.Error); ok { //nolint:errorlint // each level is looked at
			format, _ := cueError.Msg()
			formats = append(formats, format)
		}
	}
	return strings.Join(formats, ": ")
}

// Innermost returns the last error with a message that err wraps, or err.
func Innermost(err errors.Error) errors.Error {
	for inner := errors.Unwrap(err); inner != nil; inner = errors.Unwrap(inner) {
		if cueError, ok := inner.(errors.Error); ok { //nolint:errorlint // each level is looked at
			if format, _ := cueError.Msg(); format != "" {
				err = cueError
			}
		}
	}
	return err
}
