package validate

import (
	"fmt"
	"net/netip"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// Ranges checks that the address ranges among a cluster's facts, which are at root, are canonical and disjoint.
// Only a range of pods may lie within one of nodes, since some network plugins give pods the nodes' addresses.
func Ranges(facts data.Map, root data.Path) (problems []diag.Problem) {
	type placed struct {
		netip.Prefix
		fact string
		path data.Path
	}
	var earlier []placed
	for _, fact := range []string{serviceRangesFact, "podCIDRs", "nodeCIDRs"} {
		for i, text := range data.Items[string](facts, fact) {
			path := root.Key(fact).Index(i)
			prefix, err := netip.ParsePrefix(text)
			other := slices.IndexFunc(earlier, func(p placed) bool {
				holdsPods := fact == "nodeCIDRs" && p.fact == "podCIDRs" && prefix.Bits() <= p.Bits()
				return p.Overlaps(prefix) && !holdsPods
			})
			problem := kube.Errorf(diag.InvalidValue, path, "%q is not an address range", text)
			switch {
			case err != nil || prefix.Addr().Is4In6():
				problem.Hint = "write one such as 10.96.0.0/12 or fd00::/108"
			case prefix.Masked().String() != text:
				problem.Message = fmt.Sprintf("%q is not a range in its canonical form, which starts at its first address", text)
				problem.Suggest(prefix.Masked().String())
			case other >= 0:
				problem = kube.Errorf(diag.ConflictingParameters, path, "%s of %s overlaps %s of %s", text, fact, earlier[other].Prefix, earlier[other].fact)
				problem.Related, problem.Hint = []data.Path{earlier[other].path}, "correct one of the two"
				if fact == "nodeCIDRs" && earlier[other].fact == "podCIDRs" {
					problem.Hint += "; if pods take their addresses from the nodes' network, give ranges within nodeCIDRs or none"
				}
			default:
				earlier = append(earlier, placed{prefix, fact, path})
				continue
			}
			problems = append(problems, problem)
		}
	}
	return problems
}
