package api

import (
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// Resources returns the name of each built-in kind by that of its resource, such as "pods". The caller must not change the result.
var Resources = sync.OnceValue(func() map[string]string {
	kinds := map[string]string{}
	for kind := range kindTable.headings() {
		// The guess is right for all of Kubernetes' kinds that are not plural already.
		plural, _ := meta.UnsafeGuessKindToResource(schema.GroupVersionKind{Kind: kind})
		if strings.HasSuffix(kind, "Parameters") {
			plural.Resource = strings.ToLower(kind)
		}
		kinds[plural.Resource] = kind
	}
	return kinds
})
