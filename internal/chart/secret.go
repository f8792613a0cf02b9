package chart

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/memo"
)

// conceal returns a failure's message on one line, without secrets.
func (k *checker) conceal(r Request, f failure) string {
	const shortest = 3
	words := strings.Fields(f.message)
	// The known secrets go alone, since a change to all that may be one can end the failure.
	k.hideComputed(words, r, f, k.isKnownSecret)
	k.hideComputed(words, r, f, k.isSecret)
	message := strings.Join(slices.CompactFunc(words, func(a, b string) bool { return a == hidden && b == hidden }), " ")
	data.Walk(nil, k.request.Values, func(path data.Path, value any) bool {
		text := strings.Join(strings.Fields(data.Get[string](value)), " ")
		if len(text) < shortest {
			return true
		}
		quoted := fmt.Sprintf("%q", value)
		for _, form := range []string{text, quoted[1 : len(quoted)-1], base64.StdEncoding.EncodeToString([]byte(data.Get[string](value)))} {
			if strings.Contains(message, form) && k.isSecret(path, text) {
				message = strings.ReplaceAll(message, form, hidden)
			}
		}
		// A parser quotes the part that it stumbles on.
		for _, part := range quotation().FindAllString(message, -1) {
			if f.kind >= crashed && strings.Contains(quoted, part[1:len(part)-1]) && k.isSecret(path, text) {
				message = strings.ReplaceAll(message, part, `"`+hidden+`"`)
			}
		}
		return true
	})
	return message
}

const hidden = "(hidden)"

var quotation = memo.Regexp(`"(?:[^"\\\s]|\\.)+"`)

// hideComputed hides the words of a message that change with some values, whatever a template did to those.
func (k *checker) hideComputed(words []string, r Request, f failure, isSecret func(data.Path, string) bool) {
	others := r.Values
	data.Walk(nil, r.Values, func(path data.Path, value any) bool {
		if text := data.Get[string](value); text != "" && isSecret(path, text) {
			others = data.With(others, path, strings.Repeat("Zq7", len(text)/3+1)).(data.Map)
		}
		return true
	})
	failures := k.render(r.with(others)).failures
	i := slices.IndexFunc(failures, func(other failure) bool { return other.kind == f.kind && other.place() == f.place() })
	if i < 0 || slices.ContainsFunc(failures, func(other failure) bool { return other.message == f.message }) {
		return
	}
	for w, word := range words {
		if !slices.Contains(strings.Fields(failures[i].message), word) {
			words[w] = hidden
		}
	}
}

func (k *checker) isKnownSecret(path data.Path, text string) bool {
	return slices.ContainsFunc(k.secrets.Paths, path.HasPrefix) || credential.Named(path.LastKey()) || credential.In(text)
}

func (k *checker) isSecret(path data.Path, text string) bool {
	return k.isKnownSecret(path, text) || k.secrecy.Conceals(path)
}
