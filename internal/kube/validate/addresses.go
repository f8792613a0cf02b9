package validate

import (
	"net/netip"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

const serviceRangesFact = "serviceCIDRs"

// checkClusterIPs refuses the Services to which the server could not give the address, or the kind of address, that they ask for.
func (s *set) checkClusterIPs() {
	holders := map[netip.Addr]int{}
	for i := range s.members {
		if !s.is(i, "Service") {
			continue
		}
		service, paths := s.object(i), []data.Path{data.Keys("spec", "clusterIP")}
		for j := range data.Get[[]any](service, "spec", "clusterIPs") {
			paths = append(paths, data.Keys("spec", "clusterIPs").Index(j))
		}
		before := len(s.findings)
		for _, path := range paths {
			address, err := netip.ParseAddr(data.Get[string](data.At(service, path)))
			holder, taken := holders[address]
			switch {
			case err != nil || taken && holder == i:
			case taken:
				problem := kube.Errorf(diag.InvalidObject, path, "%s has the cluster IP %s already", s.ids[holder], address)
				problem.Hint = "choose another, or leave it to the server"
				s.addUnlessExplained(Finding{Member: i, Other: holder, OtherPaths: []data.Path{path}, Problem: problem})
				holders[address] = i
			default:
				holders[address] = i
				s.checkInRange(i, path, address)
			}
		}
		if len(s.findings) == before {
			s.checkFamilies(i)
		}
	}
}

func (s *set) checkInRange(i int, path data.Path, address netip.Addr) {
	if id := s.ids[i]; len(s.ServiceCIDRs) > 0 && address == s.ServiceCIDRs[0].Addr().Next() && (id.Name != "kubernetes" || id.Namespace != "default") {
		problem := kube.Errorf(diag.InvalidObject, path, "the cluster IP %s is the first of cluster.serviceCIDRs, which the Service kubernetes has", address)
		problem.Hint = "choose another, or leave it to the server"
		s.addUnlessExplained(Finding{Member: i, Other: kube.NoMember, Facts: []string{serviceRangesFact}, Problem: problem})
		return
	}
	// No Service can have the address of the range itself.
	if s.ServiceCIDRs == nil || slices.ContainsFunc(s.ServiceCIDRs, func(r netip.Prefix) bool { return r.Contains(address) && r.Addr() != address }) {
		return
	}
	ranges := make([]string, len(s.ServiceCIDRs))
	for j, r := range s.ServiceCIDRs {
		ranges[j] = r.String()
	}
	problem := kube.Errorf(diag.InvalidObject, path, "the cluster IP %s is not an address within cluster.serviceCIDRs, %s", address, diag.AllOf(ranges))
	problem.Hint = "choose one in that range, or leave it to the server"
	s.addUnlessExplained(Finding{Member: i, Other: kube.NoMember, Facts: []string{serviceRangesFact}, Problem: problem})
}

func (s *set) checkFamilies(i int) {
	spec := data.Get[data.Map](s.object(i), "spec")
	if s.ServiceCIDRs == nil || spec["type"] == "ExternalName" || spec["clusterIP"] == "None" && len(data.Get[data.Map](spec, "selector")) == 0 {
		return
	}
	for _, family := range []string{"IPv4", "IPv6"} {
		path := data.Keys("spec", "ipFamilyPolicy")
		if j := slices.Index(data.Items[string](spec, "ipFamilies"), family); j >= 0 {
			path = data.Keys("spec", "ipFamilies").Index(j)
		} else if spec["ipFamilyPolicy"] != "RequireDualStack" {
			continue
		}
		if !slices.ContainsFunc(s.ServiceCIDRs, func(r netip.Prefix) bool { return r.Addr().Is4() == (family == "IPv4") }) {
			problem := kube.Errorf(diag.InvalidObject, path, "the Service needs an %s address, and cluster.serviceCIDRs has no such range", family)
			problem.Hint = "leave out ipFamilies, and set ipFamilyPolicy to PreferDualStack"
			s.addUnlessExplained(Finding{Member: i, Other: kube.NoMember, Facts: []string{serviceRangesFact}, Problem: problem})
		}
	}
}
