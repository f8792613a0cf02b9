package newaddon

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/document"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/output"
	"addgen.dev/addgen/internal/parallel"
	"addgen.dev/addgen/internal/tree"
)

// addDefinitions moves the CRDs that no parameter changes to a YAML file, which is read only when the addon is on.
func (c *conversion) addDefinitions() error {
	var plain []*object
	c.objects = slices.DeleteFunc(c.objects, func(o *object) bool {
		if !o.isCRD() || o.hasCode() {
			return false
		}
		plain = append(plain, o)
		return true
	})
	documents := make([]string, len(plain))
	err := parallel.Each(len(plain), func(i int) error {
		text, err := output.YAML(plain[i].draft.Data().(kube.Object))
		documents[i] = string(text)
		return err
	})
	if text := strings.Join(documents, output.Separator); len(text) > document.MaxManifestSize {
		return fmt.Errorf("cannot convert the manifests: their CRDs are larger than the limit of %d MiB", document.MaxManifestSize>>20)
	} else if text != "" {
		c.Files["crds.yaml"] = text
	}
	return err
}

// hasCode reports whether a step has put CUE into the draft.
func (o *object) hasCode() (found bool) {
	o.draft.Walk(nil, func(path data.Path, node *tree.Node) bool {
		switch value := node.Value.(type) {
		case expression, declaration:
			found = true
		case string:
			found = found || hasHole(value)
		}
		return !isSchema(path)
	})
	return found
}
