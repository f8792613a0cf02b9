package rules

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	netutils "k8s.io/utils/net"
)

func checkNetworkPolicy(object *field) {
	spec := object.get("spec")
	spec.with("podSelector", checkLabelSelector)
	spec.get("policyTypes").atMostItems(2).eachOneOf("Ingress", "Egress")
	spec.each("ingress", func(rule *field) {
		rule.each("ports", checkPolicyPort)
		rule.each("from", checkPeer)
	})
	spec.each("egress", func(rule *field) {
		rule.each("ports", checkPolicyPort)
		rule.each("to", checkPeer)
	})
}

func checkPolicyPort(entry *field) {
	entry.with("protocol", checkProtocol)
	entry.with("port", checkPortOrName)
	entry.gated("endPort", 22).ifSet(func(end *field) {
		port := entry.get("port").requiredWhen(end)
		if port.isText() {
			end.refuse("endPort needs a port that is a number, not the name %s", port.shown()).because(port)
		} else if first := port.integerOr(0); end.integerOr(first) < first {
			end.mustBe("at least port, %d", first).because(port)
		}
		end.between(1, maxPort)
	})
}

func checkPeer(peer *field) {
	peer.with("podSelector", checkLabelSelector)
	peer.with("namespaceSelector", checkLabelSelector)
	peer.with("ipBlock", checkIPBlock)
	if peer.has("ipBlock") || !peer.has("podSelector") || !peer.has("namespaceSelector") {
		peer.exactlyOneKey("ipBlock", "podSelector", "namespaceSelector")
	}
}

func checkIPBlock(block *field) {
	cidr := block.get("cidr").required()
	whole := checkCIDR(cidr, cidr.text())
	block.each("except", func(except *field) {
		part := checkCIDR(except, except.text())
		if whole == nil || part == nil {
			return
		}
		wholeBits, _ := whole.Mask.Size()
		if partBits, _ := part.Mask.Size(); !whole.Contains(part.IP) || partBits <= wholeBits {
			except.mustBe("a smaller range within %s", cidr.shown()).because(cidr)
		}
	})
}

func checkIngress(object *field) {
	spec := object.get("spec")
	class := spec.get("ingressClassName").exactlyInForm(dnsSubdomain)
	if annotation := object.get("metadata").get("annotations").get("kubernetes.io/ingress.class"); annotation.isText() {
		if class.isSet() && (!class.is(annotation.text()) || !class.since(27)) {
			annotation.refuse("the annotation names the class %s, and ingressClassName %s", annotation.shown(), class.shown()).
				hint("remove the annotation").because(class)
		} else if !class.isSet() && class.since(27) {
			annotation.deprecate("the annotation %s is deprecated", annotation.name()).hint("use spec.ingressClassName").onKey()
		}
	}
	if !spec.has("defaultBackend") {
		spec.get("rules").requiredWhen(spec.get("defaultBackend"))
	}
	spec.with("defaultBackend", checkBackend)
	spec.each("tls", func(tls *field) {
		tls.each("hosts", checkHost)
		tls.get("secretName").inForm(dnsSubdomain)
	})
	spec.each("rules", func(rule *field) {
		if host := rule.get("host"); netutils.ParseIPSloppy(host.text()) != nil {
			host.mustBe("a DNS name")
		} else if !host.isEmpty() {
			checkHost(host)
		}
		rule.with("http", func(http *field) {
			http.require("paths")
			http.each("paths", checkIngressPath)
		})
	})
}

func checkHost(host *field) {
	if strings.Contains(host.text(), "*") {
		host.inForm(form{validation.IsWildcardDNS1123Subdomain, `a DNS name with "*" only as its first part, such as "*.example.com"`, 253})
	} else {
		host.exactlyInForm(dnsSubdomain)
	}
}

func checkIngressPath(route *field) {
	kind, path := route.get("pathType").requiredOneOf("Exact", "Prefix", "ImplementationSpecific"), route.get("path")
	checkAbsolutePath(path)
	if kind.is("Exact", "Prefix") {
		text := path.requiredWhen(kind).text()
		for _, part := range []string{"//", "/./", "/../", "%2f", "%2F"} {
			if strings.Contains(text, part) || strings.HasSuffix(text, "/.") || strings.HasSuffix(text, "/..") {
				path.mustBe(`a path without "//", "%%2F" or a "." or ".." part`)
			}
		}
	}
	route.get("backend").required().ifSet(checkBackend)
}

func checkBackend(backend *field) {
	backend.exactlyOneKey("service", "resource")
	backend.with("resource", checkTypedReference)
	backend.with("service", func(service *field) {
		service.get("name").requiredInForm(serviceNameForm(service.review.minor))
		port := service.get("port")
		name, number := port.get("name").inForm(portName), port.get("number")
		if name.isEmpty() {
			number.requiredBetween(1, maxPort)
		} else if !number.isZero() {
			port.atMostOneKey("name", "number")
		}
	})
}

func checkTypedReference(reference *field) {
	reference.get("apiGroup").exactlyInForm(dnsSubdomain)
	reference.get("kind").requiredInForm(pathSegment)
	reference.get("name").requiredInForm(pathSegment)
}

func checkIngressClass(object *field) {
	spec := object.get("spec")
	checkControllerName(spec.get("controller").required().atMostBytes(250))
	spec.with("parameters", func(parameters *field) {
		checkTypedReference(parameters)
		scope, namespace := parameters.get("scope").exactlyOneOf("Cluster", "Namespace"), parameters.get("namespace")
		if scope.is("Namespace") {
			namespace.requiredWhen(scope).inForm(dnsLabel)
		} else if scope.textOr("Cluster") == "Cluster" {
			namespace.needs(scope, `"Namespace"`)
		}
	})
}
