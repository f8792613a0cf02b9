package chart

import (
	"encoding/base64"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"text/template"
	"time"

	"github.com/Masterminds/sprig/v3"

	"addgen.dev/addgen/internal/data"
)

// originals are the template functions that Helm takes from Sprig.
var originals = sync.OnceValue(sprig.TxtFuncMap)

// functions returns the template functions that differ from Helm's.
func (w *worker) functions() template.FuncMap {
	functions := template.FuncMap{
		// Helm stops at the first refusal. Going on finds the others.
		"fail": func(message string) (string, error) { return "", w.pass.refuse(refused, message) },
		"required": func(message string, value any) (any, error) {
			if value == nil || value == "" {
				return "", w.pass.refuse(missing, message)
			}
			return value, nil
		},
		// Helm gives these in a different order each time.
		"keys": func(dicts ...map[string]any) []string {
			keys := []string{}
			for _, dict := range dicts {
				keys = append(keys, data.SortedKeys(dict)...)
			}
			return keys
		},
		"values": func(dict map[string]any) []any {
			values := []any{}
			for _, key := range data.SortedKeys(dict) {
				values = append(values, dict[key])
			}
			return values
		},
	}
	maps.Copy(functions, w.randomFunctions())
	maps.Copy(functions, w.clockFunctions())
	maps.Copy(functions, boundedFunctions())
	return functions
}

func (p *pass) refuse(kind failureKind, message string) error {
	// A refusal may be what ends a recursion.
	const most = 1000
	p.refusals = append(p.refusals, failure{kind: kind, message: message, file: p.files[p.current].Name})
	if len(p.refusals) > most {
		return errStopped
	}
	return nil
}

// either returns the result, in this pass, of a function that has no fixed one.
// The two differ in every respect that a template could pick out, so a field that
// depends on the function differs between two passes, at no cost in keys or time.
func either[T any](w *worker, function string, first, second T) T {
	if !slices.Contains(w.pass.unstable, function) {
		w.pass.unstable = append(w.pass.unstable, function)
	}
	if w.pass.variant > 0 {
		return second
	}
	return first
}

// between is [either] for a number. Arithmetic can bring any two together, so further variants draw others.
func between(w *worker, function string, least, most int64) int64 {
	if w.pass.draws == nil {
		w.pass.draws = rand.New(rand.NewPCG(uint64(w.pass.variant), 0))
	}
	if bound := either(w, function, least, most); w.pass.variant < 2 || most-least+1 <= 0 {
		return bound
	}
	return least + w.pass.draws.Int64N(most-least+1)
}

type certificate struct{ Cert, Key string }

func (w *worker) randomFunctions() template.FuncMap {
	functions := template.FuncMap{
		"randInt": func(least, limit int) int { return int(between(w, "randInt", int64(least), int64(limit-1))) },
		"randNumeric": func(count int) (string, error) {
			return repeat(max(count, 0), fmt.Sprint(between(w, "randNumeric", 1, 8)))
		},
		"randBytes": func(count int) (string, error) {
			text, err := repeat(count, either(w, "randBytes", "a", "z"))
			return base64.StdEncoding.EncodeToString([]byte(text)), err
		},
		"uuidv4": func() string {
			return either(w, "uuidv4", "aaaaaaaa-aaaa-4aaa-aaaa-aaaaaaaaaaaa", "bbbbbbbb-bbbb-4bbb-bbbb-bbbbbbbbbbbb")
		},
		"shuffle": func(text string) string {
			sorted := slices.Sorted(slices.Values([]rune(text)))
			first := string(sorted)
			slices.Reverse(sorted)
			return either(w, "shuffle", first, string(sorted))
		},
	}
	// The second result has each class of character, since a template may pick those of one.
	for name, letters := range map[string]string{"randAlpha": "azZ", "randAlphaNum": "az9Z", "randAscii": "az9Z_"} {
		functions[name] = func(count int) (string, error) {
			text, err := repeat(max(count, 0), either(w, name, letters[:1], letters[1:]))
			return text[:min(len(text), max(count, 0))], err
		}
	}
	for _, name := range []string{"genPrivateKey", "bcrypt", "htpasswd", "encryptAES"} {
		functions[name] = func(...any) string { return either(w, name, "aaaa", "zzzz") }
	}
	for _, name := range []string{"genCA", "genSelfSignedCert", "genSignedCert"} {
		functions[name] = func(...any) certificate {
			return either(w, name, certificate{"aaaa", "bbbb"}, certificate{"yyyy", "zzzz"})
		}
		functions[name+"WithKey"] = functions[name]
	}
	return functions
}

// clockFunctions also puts UTC in place of the machine's time zone.
func (w *worker) clockFunctions() template.FuncMap {
	now := func(function string) time.Time {
		first, last := time.Date(2021, 2, 3, 4, 5, 6, 7e7, time.UTC), time.Date(2098, 11, 28, 19, 48, 57, 891234567, time.UTC)
		if w.pass.now.IsZero() {
			w.pass.now = time.Unix(0, between(w, function, first.UnixNano(), last.UnixNano())).UTC()
		}
		return either(w, function, w.pass.now, w.pass.now)
	}
	// Sprig takes anything that is no time to mean now.
	moment := func(function string, date any) time.Time {
		switch date := date.(type) {
		case time.Time:
			return date
		case *time.Time:
			return *date
		case int64:
			return time.Unix(date, 0)
		case int:
			return time.Unix(int64(date), 0)
		case int32:
			return time.Unix(int64(date), 0)
		}
		return now(function)
	}
	inZone := func(layout string, date any, zone string) string {
		if zone == "Local" {
			zone = "UTC"
		}
		return originals()["dateInZone"].(func(string, any, string) string)(layout, moment("date", date), zone)
	}
	return template.FuncMap{
		"now":            func() time.Time { return now("now") },
		"ago":            func(date any) string { return now("ago").Sub(moment("ago", date)).Round(time.Second).String() },
		"date":           func(layout string, date any) string { return inZone(layout, date, "UTC") },
		"dateInZone":     inZone,
		"date_in_zone":   inZone,
		"htmlDate":       func(date any) string { return inZone(time.DateOnly, date, "UTC") },
		"htmlDateInZone": func(date any, zone string) string { return inZone(time.DateOnly, date, zone) },
		"mustToDate":     func(layout, text string) (time.Time, error) { return time.ParseInLocation(layout, text, time.UTC) },
		"toDate": func(layout, text string) time.Time {
			date, _ := time.ParseInLocation(layout, text, time.UTC) // the zero time, as in Sprig
			return date
		},
		"durationRound": func(duration any) string {
			if date, isDate := duration.(time.Time); isDate {
				duration = int64(now("durationRound").Sub(date))
			}
			return originals()["durationRound"].(func(any) string)(duration)
		},
	}
}

// boundedFunctions are those that could ask for all memory in one step, too fast for the watchdog.
func boundedFunctions() template.FuncMap {
	const longestList = maxSize / 8
	steps := func(start, stop, step int) ([]int, error) {
		if step != 0 && (float64(stop)-float64(start))/float64(step) > longestList {
			return nil, errOutputTooLarge
		}
		return originals()["untilStep"].(func(int, int, int) []int)(start, stop, step), nil
	}
	indent := func(spaces int, text string) (string, error) {
		if float64(spaces)*float64(strings.Count(text, "\n")+1) > maxSize {
			return "", errOutputTooLarge
		}
		return originals()["indent"].(func(int, string) string)(spaces, text), nil
	}
	return template.FuncMap{
		"repeat":    repeat,
		"untilStep": steps,
		"until":     func(count int) ([]int, error) { return steps(0, count, int(math.Copysign(1, float64(count)))) },
		"seq": func(bounds ...int) (string, error) {
			if len(bounds) > 0 && float64(max(1, slices.Max(bounds)))-float64(min(1, slices.Min(bounds))) > longestList {
				return "", errOutputTooLarge
			}
			return originals()["seq"].(func(...int) string)(bounds...), nil
		},
		"indent": indent,
		"nindent": func(spaces int, text string) (string, error) {
			indented, err := indent(spaces, text)
			return "\n" + indented, err
		},
		"replace": func(old, replacement, text string) (string, error) {
			if float64(strings.Count(text, old))*float64(len(replacement)) > maxSize {
				return "", errOutputTooLarge
			}
			return strings.ReplaceAll(text, old, replacement), nil
		},
	}
}

func repeat(count int, text string) (string, error) {
	switch {
	case count < 0:
		return "", errors.New("the count is negative")
	case float64(count)*float64(len(text)) > maxSize:
		return "", errOutputTooLarge
	}
	return strings.Repeat(text, count), nil
}
