package newaddon

import (
	"cmp"
	"encoding/base64"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/tree"
)

// extractBundles makes a required parameter of each caBundle that vouches for a certificate
// which is left out. Whatever certificate took its place would not be trusted.
func (c *conversion) extractBundles() {
	if !slices.ContainsFunc(c.objects, (*object).holdsCertificate) {
		return
	}
	var names []string
	owners, uses := data.Map{}, map[string][]*tree.Node{}
	nameOfBundle := map[string]string{}
	for _, o := range c.objects {
		o.eachString(func(at data.Path, node *tree.Node, text string) {
			// A blank one waits for a controller to fill it in, and a URL is served from elsewhere.
			if at.LastKey() != "caBundle" || strings.TrimSpace(decoded(text)) == "" || data.At(o.original, at.Parent().Key("url")) != nil {
				return
			}
			if nameOfBundle[text] == "" {
				nameOfBundle[text] = freeKey(owners, o.Name, text)
				names = append(names, nameOfBundle[text])
			}
			uses[nameOfBundle[text]] = append(uses[nameOfBundle[text]], node)
		})
	}
	const schema = `// The certificate of the authority behind the Secret's own, in PEM form or as its base64.
%s!: =~"-----BEGIN CERTIFICATE-----|^[A-Za-z0-9+/]+=*$" @expect("a certificate in PEM form, or its base64")`
	if len(names) > 1 {
		c.Settings = append(c.Settings, "caBundles:")
	}
	for _, name := range names {
		parameter, field, setting := "params.caBundle", fmt.Sprintf(schema, "caBundle"), "caBundle"
		if len(names) > 1 {
			parameter, field, setting = "params.caBundles."+label(name), "caBundles: {\n"+fmt.Sprintf(schema, quote(name))+"\n}", "  "+name
		}
		for _, node := range uses[name] {
			node.Value = declaration(fmt.Sprintf(`if %s =~ "-----BEGIN" {caBundle: base64.Encode(null, %[1]s)}
if %[1]s !~ "-----BEGIN" {caBundle: %[1]s}`, parameter))
		}
		c.params, c.Settings = append(c.params, field), append(c.Settings, setting+`: "" # fill in`)
		c.note("The caBundle of %s is left out with the Secret's certificate. Set %s to the authority of yours.", name, strings.TrimPrefix(parameter, "params."))
	}
}

func (o *object) holdsCertificate() bool {
	for key, text := range o.secretValues() {
		isNamed := slices.ContainsFunc([]string{".crt", "cert", ".pem", "tls.key"}, func(end string) bool { return strings.HasSuffix(key, end) })
		if text != "" && isNamed || strings.Contains(text, "-----BEGIN") {
			return true
		}
	}
	return false
}

// secretValues returns a Secret's values as text, and none of another object's.
func (o *object) secretValues() map[string]string {
	if !o.IsSecret() {
		return nil
	}
	values := data.Entries[string](o.original, "stringData")
	for key, value := range data.Entries[string](o.original, "data") {
		values[key] = cmp.Or(values[key], decoded(value))
	}
	return values
}

func decoded(text string) string {
	if raw, err := base64.StdEncoding.DecodeString(text); err == nil {
		return string(raw)
	}
	return text
}
