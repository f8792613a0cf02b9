package validate

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"unicode/utf8"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube/crd"
)

// checkBounds applies the keywords of a schema that restrict a value of the right type, and reports the first that fails.
func (v *validator) checkBounds(value any, schema data.Map) {
	choices := data.Get[[]any](schema, "enum")
	if len(choices) > 0 && !slices.ContainsFunc(choices, func(choice any) bool { return sameValue(choice, value) }) {
		problem := v.mustBe(diag.Choices(choices), value)
		if text, isText := value.(string); isText {
			problem.Suggest(diag.Nearest(text, data.Items[string](choices)))
		}
		return
	}
	switch typed := value.(type) {
	case string:
		v.checkText(typed, schema)
	case []any:
		v.checkCount(len(typed), "items", schema["minItems"], schema["maxItems"])
	case data.Map:
		v.checkCount(len(typed), "fields", schema["minProperties"], schema["maxProperties"])
	case int64, float64:
		number, _ := asNumber(value)
		if allowed := brokenBound(number, schema); allowed != "" {
			v.mustBe(allowed, value)
		}
	}
}

func sameValue(a, b any) bool {
	x, aIsNumber := asNumber(a)
	y, bIsNumber := asNumber(b)
	return aIsNumber && bIsNumber && x == y || reflect.DeepEqual(a, b)
}

func (v *validator) checkText(text string, schema data.Map) {
	pattern, format := data.Get[string](schema, "pattern"), data.Get[string](schema, "format")
	switch {
	case !v.checkCount(utf8.RuneCountInString(text), "characters", schema["minLength"], schema["maxLength"]):
	case pattern != "" && !v.matches(pattern, text):
		v.mustBe("text that matches "+pattern, text)
	case !crd.HasFormat(text, format, v.version):
		v.report(diag.InvalidObject, "%s is not in the format %q", v.subject(), format)
	}
}

func (v *validator) checkCount(count int, unit string, least, most any) bool {
	if bound, ok := asNumber(least); ok && float64(count) < bound {
		v.report(diag.InvalidObject, "the number of %s in %s must be at least %v, not %d", unit, v.subject(), least, count)
		return false
	}
	if bound, ok := asNumber(most); ok && float64(count) > bound {
		v.report(diag.InvalidObject, "the number of %s in %s must be at most %v, not %d", unit, v.subject(), most, count)
		return false
	}
	return true
}

// brokenBound says what a number must be, or "" if it is.
func brokenBound(number float64, schema data.Map) string {
	least, hasLeast := asNumber(schema["minimum"])
	most, hasMost := asNumber(schema["maximum"])
	step, hasStep := asNumber(schema["multipleOf"])
	const tolerance = 1e-9 // 0.3 is a multiple of 0.1
	switch {
	case hasLeast && data.Get[bool](schema, "exclusiveMinimum") && number <= least:
		return fmt.Sprint("more than ", schema["minimum"])
	case hasLeast && number < least:
		return fmt.Sprint("at least ", schema["minimum"])
	case hasMost && data.Get[bool](schema, "exclusiveMaximum") && number >= most:
		return fmt.Sprint("less than ", schema["maximum"])
	case hasMost && number > most:
		return fmt.Sprint("at most ", schema["maximum"])
	case hasStep && math.Abs(number/step-math.Round(number/step)) > tolerance:
		return fmt.Sprint("a multiple of ", schema["multipleOf"])
	}
	return ""
}
