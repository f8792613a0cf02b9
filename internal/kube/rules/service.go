package rules

import (
	"fmt"
	"strings"
)

// A service is the spec of a Service under review.
type service struct {
	spec, annotations *field
	// kind is the field with its type.
	kind *field
}

const exposedKinds = `"NodePort" or "LoadBalancer"`

func checkService(object *field) {
	spec := object.get("spec")
	s := service{spec, object.get("metadata").get("annotations"), spec.get("type")}
	s.kind.oneOf("ClusterIP", "NodePort", "LoadBalancer", "ExternalName")
	spec.with("selector", checkLabels)
	if s.kind.is("ExternalName") {
		s.checkExternalName()
	} else {
		s.checkClusterIPs()
	}
	s.checkPorts()
	s.checkSessions()
	s.checkLoadBalancer()
	s.checkExternalTraffic()
	s.checkRouting()
}

// isOtherThan reports whether the Service has a valid type that is none of those given.
func (s service) isOtherThan(kinds ...string) bool {
	return (s.kind.isEmpty() || s.kind.is("ClusterIP", "NodePort", "LoadBalancer", "ExternalName")) && !s.kind.is(kinds...)
}

func (s service) checkExternalName() {
	name := s.spec.get("externalName").requiredWhen(s.kind)
	if !dnsSubdomain.accepts(strings.TrimSuffix(name.text(), ".")) {
		name.inForm(dnsSubdomain)
	}
	for _, key := range []string{"clusterIP", "clusterIPs", "ipFamilies"} {
		s.spec.get(key).forbiddenWhen(s.kind)
	}
	s.spec.get("ipFamilyPolicy").excludedBy(s.kind)
}

func (s service) checkClusterIPs() {
	if name := s.spec.get("externalName"); name.text() != "" && s.isOtherThan("ExternalName") {
		name.suspect(`externalName has no effect unless type is "ExternalName"`).because(s.kind)
	}
	primary, addresses := s.spec.get("clusterIP"), s.spec.get("clusterIPs").atMostItems(2)
	families := s.spec.get("ipFamilies").eachOneOf("IPv4", "IPv6").withoutRepeats()
	policy := s.spec.get("ipFamilyPolicy").exactlyOneOf("SingleStack", "PreferDualStack", "RequireDualStack")
	// Only a headless Service without a selector has both families by default.
	singleStack := policy.is("SingleStack") || !policy.isSet() && (!primary.is("None") || !s.spec.get("selector").isBlank())
	if (families.size() > 1 || addresses.size() > 1) && singleStack && policy.since(23) {
		policy.mustBe(`"PreferDualStack" or "RequireDualStack" with two IP families`).because(families, addresses)
	}
	if primary.is("None") {
		if s.kind.is("NodePort", "LoadBalancer") {
			primary.refuse(`a Service of type %s cannot be headless, with clusterIP "None"`, s.kind.shown()).because(s.kind)
		}
		addresses.atMostItems(1)
	} else if !primary.isEmpty() {
		checkFamily(primary, families, 0)
	}
	for i, address := range addresses.items() {
		if i > 0 {
			checkFamily(address, families, i)
		} else if primary.requiredWhen(addresses).text() != "" && address.text() != primary.text() {
			address.mustBe("the same as clusterIP, %s", primary.shown()).because(primary)
		}
	}
}

// checkFamily checks an address against the IP family in the same place.
func checkFamily(address, families *field, index int) {
	ip := checkIP(address)
	if ip == nil || index >= families.size() {
		return
	}
	if family := families.items()[index]; family.is("IPv4") && ip.To4() == nil || family.is("IPv6") && ip.To4() != nil {
		address.mustBe("an %s address, as ipFamilies says", family.text()).because(family)
	}
}

func (s service) checkPorts() {
	ports := s.spec.get("ports")
	if !s.spec.get("clusterIP").is("None") && s.isOtherThan("ExternalName") {
		ports.required()
	}
	names, nodePorts := distinct{}, distinct{}
	for _, port := range ports.items() {
		name := port.get("name").inForm(dnsLabel)
		names.add(name)
		if name.isEmpty() && ports.size() > 1 {
			name.refuse("each port needs a name when a Service has several")
		}
		port.get("port").requiredBetween(1, maxPort)
		protocol := port.get("protocol").oneOf("TCP", "UDP", "SCTP").textOr("TCP")
		port.get("appProtocol").exactlyInForm(labelKey)
		if target := port.get("targetPort"); !target.isZero() && !target.isEmpty() {
			checkPortOrName(target)
		}
		if nodePort := port.get("nodePort"); !nodePort.isZero() && !s.kind.is("ExternalName") {
			if s.isOtherThan("NodePort", "LoadBalancer") {
				nodePort.needs(s.kind, exposedKinds)
			}
			checkNodePort(nodePort)
			if first := nodePorts.earlier(fmt.Sprint(nodePort.value, protocol), nodePort); first != nil {
				nodePort.refuse("the node port %s is used twice", nodePort.shown()).because(first)
			}
		}
	}
}

// checkNodePort only warns, since a cluster can have another range, and a dry run does not check it.
func checkNodePort(port *field) {
	const first, last = 30000, 32767
	if number := port.integerOr(first); number < first || number > last {
		port.suspect("%s is %d, outside the default range of %d to %d", port.name(), number, first, last).
			hint("the server refuses it, unless its --service-node-port-range is wider")
	}
}

func (s service) checkSessions() {
	if s.spec.get("sessionAffinity").oneOf("None", "ClientIP").is("ClientIP") {
		s.spec.get("sessionAffinityConfig").get("clientIP").get("timeoutSeconds").between(1, 86400)
	}
}

func (s service) checkLoadBalancer() {
	class, ranges := s.spec.get("loadBalancerClass").exactlyInForm(labelKey), s.spec.get("loadBalancerSourceRanges")
	annotation := s.annotations.get("service.beta.kubernetes.io/load-balancer-source-ranges")
	if s.isOtherThan("LoadBalancer") {
		for _, setting := range []*field{class, ranges, annotation, s.spec.get("allocateLoadBalancerNodePorts")} {
			if setting != ranges || !ranges.isEmpty() {
				setting.needs(s.kind, `"LoadBalancer"`)
			}
		}
	}
	for _, allowed := range ranges.items() {
		checkCIDR(allowed, strings.TrimSpace(allowed.text()))
	}
	if list := strings.TrimSpace(annotation.text()); list != "" && ranges.isEmpty() {
		for allowed := range strings.SplitSeq(list, ",") {
			checkCIDR(annotation, strings.TrimSpace(allowed))
		}
	}
}

func (s service) checkExternalTraffic() {
	addresses := s.spec.get("externalIPs")
	for _, address := range addresses.items() {
		if ip := checkIP(address); ip.IsUnspecified() || ip.IsLoopback() || ip.IsLinkLocalUnicast() || ip.IsLinkLocalMulticast() {
			address.mustBe("an address that other machines can reach")
		}
	}
	if !addresses.isEmpty() && addresses.since(36) {
		addresses.deprecate("externalIPs is deprecated since Kubernetes 1.36, and some clusters no longer route them").hint("use a load balancer or a Gateway").onKey()
	}
	policy := s.spec.get("externalTrafficPolicy").oneOf("Cluster", "Local")
	reachable := !addresses.isEmpty() && !s.kind.is("ExternalName") && policy.since(29)
	if s.isOtherThan("NodePort", "LoadBalancer") && !reachable && !policy.isEmpty() {
		policy.needs(s.kind, exposedKinds)
	}
	switch health := s.spec.get("healthCheckNodePort"); {
	case health.isZero():
	case s.isOtherThan("LoadBalancer"):
		health.needs(s.kind, `"LoadBalancer"`)
	case policy.textOr("Cluster") == "Cluster":
		health.needs(policy, `"Local"`)
	default:
		checkNodePort(health.between(1, maxPort))
	}
}

func (s service) checkRouting() {
	if !s.kind.is("ExternalName") {
		s.spec.get("internalTrafficPolicy").exactlyOneOf("Cluster", "Local")
	}
	switch distribution := s.spec.gated("trafficDistribution", 31); {
	case !distribution.since(34):
		distribution.exactlyOneOf("PreferClose")
	case distribution.is("PreferClose") && distribution.since(35):
		distribution.deprecate(`trafficDistribution "PreferClose" is deprecated since Kubernetes 1.35`).suggest("PreferSameZone").hint(`use "PreferSameZone", which means the same`)
	default:
		distribution.exactlyOneOf("PreferClose", "PreferSameZone", "PreferSameNode")
	}
	const modeKey = "service.kubernetes.io/topology-mode"
	if hints := s.annotations.get("service.kubernetes.io/topology-aware-hints"); hints.isText() && hints.since(27) {
		if mode := s.annotations.get(modeKey); mode.isSet() && !hints.is(mode.text()) {
			hints.mustBe("the same as %s, %s", modeKey, mode.shown()).because(mode)
		}
		hints.deprecate("the annotation %s is deprecated since Kubernetes 1.27", hints.name()).suggest(modeKey).hint("use %q", modeKey).onKey()
	}
}
