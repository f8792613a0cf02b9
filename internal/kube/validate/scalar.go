package validate

import (
	"encoding/base64"
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// fits reports whether a value has the JSON type of a form.
func fits(value any, form api.Form) bool {
	switch value := value.(type) {
	case nil:
		return true
	case string:
		switch form {
		case api.String, api.Enum, api.IntOrString, api.Quantity, api.Bytes, api.Time, api.MicroTime:
			return true
		}
	case bool:
		return form == api.Bool || form == api.Any
	case int64, float64:
		number, _ := asNumber(value)
		switch form {
		case api.Float, api.Quantity:
			return true
		case api.Int32, api.Int64, api.IntOrString:
			return number == math.Trunc(number) // kubectl sends 1.0 as 1
		}
	case []any:
		return form == api.List || form == api.Any
	case data.Map:
		return form == api.Map || form == api.Struct || form == api.Any
	}
	return form == api.Any
}

func asNumber(value any) (float64, bool) {
	if integer, ok := value.(int64); ok {
		return float64(integer), true
	}
	number, ok := value.(float64)
	return number, ok
}

func describe(form api.Form) string {
	switch form {
	case api.Bool:
		return "true or false"
	case api.Int32, api.Int64:
		return "a whole number"
	case api.Float:
		return "a number"
	case api.IntOrString:
		return "a whole number or a string"
	case api.Quantity:
		return `a quantity such as "500m" or "128Mi"`
	case api.Bytes:
		return "a string in base64"
	case api.Time:
		return `a time such as "2006-01-02T15:04:05Z"`
	case api.MicroTime:
		return `a time such as "2006-01-02T15:04:05.000000Z"`
	case api.List:
		return "a list"
	case api.Map, api.Struct:
		return "a map"
	}
	return "a string"
}

func (c *cursor) wrongType(value any, form api.Form) {
	problem := c.mustBe(describe(form), value)
	switch value := value.(type) {
	case bool, int64, float64:
		if form == api.String || form == api.Enum {
			problem.Hint = "quote it"
		}
	case string:
		number, err := strconv.ParseFloat(value, 64)
		if err == nil && fits(number, form) || form == api.Bool && (value == "true" || value == "false") {
			problem.Hint = "remove the quotes"
		}
	case []any:
		if len(value) == 1 && fits(value[0], form) {
			problem.Hint = "write the item itself, without a list around it"
		}
	case data.Map:
		if form == api.String && len(c.path) > 1 && c.path.LastKey() == "matchLabels" {
			problem.Hint = "write the labels directly under " + kube.ShortName(c.path.Parent())
		}
	}
	if form == api.List && len(c.path) > 0 {
		problem.Hint = "a list is needed even for one item"
		if c.path.LastKey() == "env" {
			problem.Hint = "write each variable as an item with a name and a value"
		}
	}
}

// checkScalar checks the range or syntax of a value that fits its form.
func (c *cursor) checkScalar(value any, form api.Form) {
	text, isText := value.(string)
	switch {
	case !isText:
		c.checkRange(value, form)
	case form == api.Quantity:
		c.checkQuantity(text)
	case form == api.Bytes:
		c.checkBase64(text)
	case form == api.Time:
		c.checkTime(text, time.RFC3339, form)
	case form == api.MicroTime:
		c.checkTime(text, "2006-01-02T15:04:05.000000Z07:00", form)
	}
}

func (c *cursor) checkTime(text, layout string, form api.Form) {
	if _, err := time.Parse(layout, text); err != nil {
		c.mustBe(describe(form), text)
	}
}

func (c *cursor) checkRange(value any, form api.Form) {
	number, _ := asNumber(value)
	_, isFloat := value.(float64)
	switch {
	case (form == api.Int32 || form == api.IntOrString) && (number < math.MinInt32 || number > math.MaxInt32):
		c.mustBe(fmt.Sprintf("a whole number between %d and %d", math.MinInt32, math.MaxInt32), value)
	case form == api.Int64 && isFloat && math.Abs(number) >= math.MaxInt64:
		c.mustBe("a whole number that fits in 64 bits", value)
	}
}

func (c *cursor) checkQuantity(text string) {
	if isQuantity(strings.TrimSpace(text)) {
		return
	}
	problem := c.mustBe(describe(api.Quantity), text)
	number := strings.TrimRight(text, " KMGTPkmgtpIiBb")
	unit := strings.ToUpper(strings.TrimSpace(text[len(number):]))
	if joined := strings.ReplaceAll(text, " ", ""); isQuantity(joined) {
		problem.Suggest(joined)
	} else if number != "" && unit != "" && isQuantity(number+unit[:1]+"i") {
		problem.Suggest(number + unit[:1] + "i")
	}
}

func isQuantity(text string) bool {
	_, ok := kube.ParseQuantity(text)
	return ok
}

// checkBase64 never shows the text, which is often a key or a certificate.
func (c *cursor) checkBase64(text string) {
	if _, err := base64.StdEncoding.DecodeString(text); err == nil {
		return
	}
	problem := c.report(diag.InvalidObject, "%s is not valid base64", kube.ShortName(c.path))
	problem.Hint = "encode it with base64"
	if c.secret {
		problem.Hint += ", or move it to stringData"
	}
}
