package diag

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/agext/levenshtein"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
)

// Nearest returns the candidate that name most likely stands for, or "".
func Nearest(name string, candidates []string) string {
	const longestName = 100
	if len(name) > longestName {
		return ""
	}
	typed := foldName(name)
	best, bestScore := "", 0.0
	for _, candidate := range candidates {
		if score := likeness(typed, foldName(candidate)); score > bestScore {
			best, bestScore = candidate, score
		}
	}
	return best
}

// Misspelled is [Nearest] for where a wrong guess has a cost: it allows two wrong letters at most.
func Misspelled(name string, candidates []string) string {
	return Nearest(name, slices.DeleteFunc(slices.Clone(candidates), func(candidate string) bool {
		return levenshtein.Distance(foldName(name), foldName(candidate), levenshtein.NewParams().MaxCost(3)) > 2
	}))
}

func foldName(name string) string {
	return strings.ReplaceAll(strings.ReplaceAll(strings.ToLower(name), "-", ""), "_", "")
}

// likeness is 1 for equal names, and 0 for names too far apart to be a slip.
func likeness(a, b string) float64 {
	if len(a) > len(b) {
		a, b = b, a
	}
	distance := levenshtein.Distance(a, b, nil)
	slip := distance <= (len(b)+1)/3 || distance == 2 && len(a) == len(b) && strings.Trim(a, b) == ""
	shortened := len(a) >= 3 && strings.Contains(b, a)
	if !slip && !shortened {
		return 0
	}
	return 1 - float64(distance)/float64(len(b)+1)
}

// DidYouMean is the hint for a near name, or "" if there is none.
func DidYouMean(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("did you mean %q?", name)
}

// NearestOrAll is the hint of [Problem.Among].
func NearestOrAll(name string, known []string) string { return Problem{}.Among(name, known).Hint }

// OneOf lists alternatives: a, b or c.
func OneOf(words []string) string { return enumerate(words, " or ") }

// Choices lists plain values as alternatives: "a", "b" or 3.
func Choices[T any](values []T) string {
	shown := make([]string, len(values))
	for i, value := range values {
		shown[i] = Value(value)
	}
	return OneOf(shown)
}

// AllOf lists words: a, b and c.
func AllOf(words []string) string { return enumerate(words, " and ") }

func enumerate(words []string, conjunction string) string {
	last := len(words) - 1
	if last < 1 {
		return strings.Join(words, "")
	}
	return strings.Join(words[:last], ", ") + conjunction + words[last]
}

// Value shows a plain value in a message: a scalar as it is typed, cut if long or
// at a credential, and a collection by its type.
func Value(value any) string {
	const longestText = 120
	switch value := value.(type) {
	case nil:
		return "null"
	case string:
		value = credential.Mask(value)
		if runes := []rune(value); len(runes) > longestText {
			value = string(runes[:longestText]) + "…"
		}
		return strconv.Quote(value)
	case []any, data.Map:
		return TypeOf(value)
	}
	return fmt.Sprint(value)
}

// TypeOf names the type of a plain value, with its article.
func TypeOf(value any) string {
	switch value.(type) {
	case nil:
		return "null"
	case bool:
		return "a boolean"
	case string:
		return "a string"
	case []any:
		return "a list"
	case data.Map:
		return "a map"
	}
	return "a number"
}

// Count puts a number before a noun with a regular plural.
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

// Printable escapes what a terminal would act on rather than show.
func Printable(text string) string {
	var shown strings.Builder
	for _, r := range text {
		if strconv.IsGraphic(r) {
			shown.WriteRune(r)
		} else {
			shown.WriteString(strings.Trim(strconv.QuoteRune(r), "'"))
		}
	}
	return shown.String()
}
