package instance

import (
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/tree"
)

func settle(inst *Instance, layers []*Layer, span diag.Span, _ Schema) {
	root := &tree.Node{Kind: tree.Map}
	for _, layer := range layers {
		if len(layer.item) == 0 {
			root = mergeMaps(root, layer.Root, atTop)
			continue
		}
		var diagnostics []diag.Diagnostic
		root, diagnostics = layer.setItem(root)
		inst.Diagnostics = append(inst.Diagnostics, diagnostics...)
	}
	root.Span, root.KeySpan = span, diag.Span{}
	inst.Root = root
}
