package chart

import (
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// Conceals reports whether a string or number among the values ends up in a Secret's
// data, in whatever form. If a template fails before that can be told, any string may.
func (c *Chart) Conceals(r Request, path data.Path) bool {
	if !data.Has(r.Values, path) {
		// Defaults are too many to try each, and are no secret unless a Secret has them as they are.
		text, isText := c.Default(path).(string)
		return isText && text != "" && slices.ContainsFunc(c.render(r).secretContents(), func(content string) bool { return strings.HasSuffix("\n"+content, "\n"+text) })
	}
	value := data.At(r.Values, path)
	if shapeOf(value) != "" || value == varied(value) {
		return false
	}
	rendered := c.render(r)
	if slices.ContainsFunc(rendered.failures, func(f failure) bool { return f.kind >= crashed || f.inSecret }) {
		_, isText := value.(string)
		return isText
	}
	contents := rendered.secretContents()
	if len(contents) == 0 {
		return false
	}
	// Changing all that is around the value clears its neighbours too, with one rendering.
	for depth := 1; depth <= len(path); depth++ {
		changed := c.render(r.with(data.With(r.Values, path[:depth], mapScalars(data.At(r.Values, path[:depth]), varied)).(data.Map)))
		if len(changed.failures) != len(rendered.failures) || len(changed.secretContents()) != len(contents) {
			continue
		}
		if isSame := slices.Equal(contents, changed.secretContents()); isSame || depth == len(path) {
			return !isSame
		}
	}
	return slices.ContainsFunc(contents, func(content string) bool { return strings.Contains(content, fmt.Sprint(value)) })
}

// varied returns another text or number. Other scalars, and the empty text, can hold no secret and stay.
func varied(scalar any) any {
	switch value := scalar.(type) {
	case string:
		if value != "" {
			return value + "0"
		}
	case int64:
		return value + 1
	case float64:
		return value + 1
	}
	return scalar
}

// secretContents returns the values in all Secrets, decoded.
func (r *rendering) secretContents() []string {
	var contents []string
	for _, object := range r.objects {
		if !kube.Identify(object.Data).IsSecret() {
			continue
		}
		for _, field := range []string{"data", "stringData"} {
			entries := data.Get[data.Map](object.Data, field)
			for _, key := range data.SortedKeys(entries) {
				content := fmt.Sprint(entries[key])
				if decoded, err := base64.StdEncoding.DecodeString(content); err == nil && field == "data" {
					content += "\n" + string(decoded)
				}
				contents = append(contents, content)
			}
		}
	}
	return contents
}

// conceal returns a failure's message on one line, without secrets.
func (k *checker) conceal(r Request, f failure) string {
	const shortest = 3
	message := k.withoutComputedSecrets(r, f)
	walk(nil, k.request.Values, func(path data.Path, value any) bool {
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
		return true
	})
	return message
}

const hidden = "(hidden)"

// withoutComputedSecrets hides the words of a message that change with the known secrets, whatever a template did to those.
func (k *checker) withoutComputedSecrets(r Request, f failure) string {
	words, others := strings.Fields(f.message), r.Values
	walk(nil, r.Values, func(path data.Path, value any) bool {
		if text := data.Get[string](value); text != "" && (slices.ContainsFunc(k.secrets.Paths, path.HasPrefix) || credential.Named(lastKey(path))) {
			others = data.With(others, path, strings.Repeat("Zq7", len(text)/3+1)).(data.Map)
		}
		return true
	})
	failures := k.render(r.with(others)).failures
	if i := slices.IndexFunc(failures, func(other failure) bool { return other.kind == f.kind && other.place() == f.place() }); i >= 0 {
		if j := slices.IndexFunc(failures, func(other failure) bool { return other.message == f.message }); j >= 0 {
			i = j
		}
		for w, word := range words {
			if !slices.Contains(strings.Fields(failures[i].message), word) {
				words[w] = hidden
			}
		}
	}
	return strings.Join(slices.CompactFunc(words, func(a, b string) bool { return a == hidden && b == hidden }), " ")
}

func (k *checker) isSecret(path data.Path, text string) bool {
	return slices.ContainsFunc(k.secrets.Paths, path.HasPrefix) || credential.Named(lastKey(path)) || credential.In(text) || k.Conceals(k.request, path)
}
