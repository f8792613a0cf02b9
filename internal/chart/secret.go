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
	var other any
	value := data.At(r.Values, path)
	switch value := value.(type) {
	case string:
		other = value + "0"
	case int64:
		other = value + 1
	case float64:
		other = value + 1
	}
	if other == nil || value == "" {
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
	changed := c.render(r.with(data.With(r.Values, path, other).(data.Map)))
	if len(changed.failures) == len(rendered.failures) && len(changed.secretContents()) == len(contents) {
		return !slices.Equal(contents, changed.secretContents())
	}
	return slices.ContainsFunc(contents, func(content string) bool { return strings.Contains(content, fmt.Sprint(value)) })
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

// conceal takes the secrets out of a message of the chart's or Helm's.
func (k *checker) conceal(message string) string {
	const shortest = 3
	walk(nil, k.request.Values, func(path data.Path, value any) bool {
		text := strings.Join(strings.Fields(data.Get[string](value)), " ")
		if len(text) < shortest {
			return true
		}
		quoted := fmt.Sprintf("%q", value)
		for _, form := range []string{text, quoted[1 : len(quoted)-1], base64.StdEncoding.EncodeToString([]byte(data.Get[string](value)))} {
			if strings.Contains(message, form) && k.isSecret(path, text) {
				message = strings.ReplaceAll(message, form, "(hidden)")
			}
		}
		return true
	})
	return message
}

func (k *checker) isSecret(path data.Path, text string) bool {
	return slices.ContainsFunc(k.secrets.Paths, path.HasPrefix) || credential.Named(lastKey(path)) || credential.In(text) || k.Conceals(k.request, path)
}
