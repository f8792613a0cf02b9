package policy

import (
	"fmt"

	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/diag"
)

// Codes describes each policy as the code that its name is.
func (p *Package) Codes() (codes []diag.CodeInfo) {
	if p == nil {
		return nil
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	for _, policy := range p.policies {
		meaning := fmt.Sprintf("An object breaks this project's policy at %s:%d", policy.at.Filename(), policy.at.Line())
		// A message that reads a cluster's facts has no text yet.
		if message, err := policy.value.LookupPath(cue.MakePath(cue.Str("message"))).String(); err == nil {
			meaning += fmt.Sprintf(", which says %q", message)
		}
		codes = append(codes, diag.CodeInfo{Code: diag.Code(policy.name), Waivable: true, Meaning: meaning + "."})
	}
	return codes
}
