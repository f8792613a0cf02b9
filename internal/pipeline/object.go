package pipeline

import (
	"sync"

	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/validate"
	"addgen.dev/addgen/internal/output"
	"addgen.dev/addgen/internal/policy"
)

// An Object is checked and encoded once for all the clusters that have it.
type Object struct {
	ID   kube.ID
	Data kube.Object
	// YAML returns the object's document.
	YAML func() (output.Document, error)

	report      *validate.Report
	verdicts    policy.Verdicts
	credentials func() []credential.Field
}

// keys holds buffers, since a key is as large as its object and mostly known already.
var keys = sync.Pool{New: func() any { return new([]byte) }}

func (p *Pipeline) intern(object kube.Object, version kube.Version) *Object {
	version.Patch = 0 // no check depends on it
	key := keys.Get().(*[]byte)
	defer keys.Put(key)
	*key = data.AppendKey((*key)[:0], []any{int64(version.Minor), object})
	return p.objects.Get(*key, func() *Object {
		return &Object{
			ID: kube.Identify(object), Data: object, report: validate.Object(object, version),
			YAML:        sync.OnceValues(func() (output.Document, error) { return p.encoder.Encode(object) }),
			credentials: sync.OnceValue(func() []credential.Field { return credential.Find(object, credential.Likely) }),
		}
	})
}
