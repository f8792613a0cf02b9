package pipeline

import (
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/check"
)

// An Object is checked and encoded once for all the clusters that have it.
type Object struct {
	ID   kube.ID
	Data kube.Object
	// YAML returns the object's document.
	YAML func() ([]byte, error)

	report *check.Report
}

func (p *Pipeline) intern(object kube.Object, version kube.Version) *Object {
	key := data.AppendKey(make([]byte, 0, 8<<10), []any{int64(version.Minor), int64(version.Patch), object})
	return p.objects.Get(key, func() *Object {
		return &Object{
			ID: kube.Identify(object), Data: object, report: check.Object(object, version),
			YAML: sync.OnceValues(func() ([]byte, error) { return p.encoder.YAML(object) }),
		}
	})
}
