package rules

import (
	"maps"
	"math"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// A pod is a Pod or a pod template under review.
type pod struct {
	metadata, spec *field
	// os is the name of its operating system.
	os *field
	// all holds the init containers and then the containers.
	all, containers []*field
	// volumes holds the field with each volume's name.
	volumes distinct
	// claimed is like volumes, for those that a StatefulSet adds in place of any of the same name.
	claimed distinct
	// isTemplate is false for a Pod. The server checks some rules only once a template has become one.
	isTemplate bool
}

func newPod(template *field) *pod {
	spec := template.get("spec")
	containers := spec.get("containers").items()
	return &pod{
		metadata:   template.get("metadata"),
		spec:       spec,
		os:         spec.get("os").get("name"),
		all:        slices.Concat(spec.get("initContainers").items(), containers),
		containers: containers,
		volumes:    distinct{},
		claimed:    distinct{},
		isTemplate: template.parent != nil,
	}
}

// checkPod checks a Pod or a pod template.
func checkPod(template *field) { newPod(template).check() }

func checkPodTemplateObject(object *field) { checkPod(object.get("template")) }

func (p *pod) check() {
	if p.isTemplate {
		p.metadata.with("labels", checkLabels)
		p.metadata.with("annotations", checkAnnotations)
	}
	if !p.spec.required().isSet() {
		return
	}
	p.spec.each("volumes", p.checkVolume)
	maps.Copy(p.volumes, p.claimed)
	p.checkContainers()
	p.checkSettings()
	p.checkNetwork()
	p.checkScheduling()
	p.checkSecurity()
	p.checkOperatingSystem()
	p.metadata.with("annotations", p.checkAnnotations)
	p.spec.gated("resources", 34).ifSet(p.checkPodResources)
	if claims := p.spec.gated("resourceClaims", 34); p.spec.since(34) {
		p.checkResourceClaims(claims)
	}
}

// onceCreated runs checks that the server makes of a Pod, but not of a template.
func (p *pod) onceCreated(checks func()) { p.spec.refusedOnlyIf(!p.isTemplate, checks) }

func (p *pod) checkSettings() {
	spec := p.spec
	spec.get("restartPolicy").oneOf("Always", "OnFailure", "Never")
	spec.get("activeDeadlineSeconds").between(1, math.MaxInt32)
	spec.get("runtimeClassName").exactlyInForm(dnsSubdomain)
	if spec.get("serviceAccountName").inForm(dnsSubdomain).isEmpty() {
		spec.get("serviceAccount").inForm(dnsSubdomain)
	}
	spec.with("overhead", func(overhead *field) { checkResourceLists(overhead) })
	spec.each("readinessGates", func(gate *field) { gate.get("conditionType").requiredInForm(labelKey) })
	spec.each("imagePullSecrets", func(secret *field) {
		secret.neverRefused(func() { secret.get("name").requiredInForm(dnsSubdomain) })
	})
	if grace := spec.get("terminationGracePeriodSeconds"); grace.integerOr(0) < 0 {
		grace.suspect("terminationGracePeriodSeconds is %s, which counts as 1", grace.shown())
	}
	if debuggers := spec.get("ephemeralContainers"); debuggers.size() > 0 && spec.since(23) {
		debuggers.refuse("ephemeralContainers can only be added to a running pod").hint("use kubectl debug").onKey()
	}
}

func (p *pod) checkNetwork() {
	spec := p.spec
	spec.get("hostname").inForm(dnsLabel)
	spec.get("subdomain").inForm(dnsLabel)
	spec.gated("hostnameOverride", 35).ifSet(func(override *field) {
		override.atMostBytes(64).exactlyInForm(dnsSubdomain)
		for _, key := range []string{"hostNetwork", "setHostnameAsFQDN"} {
			if cause := spec.get(key); cause.isTrue() {
				override.excludedBy(cause)
			}
		}
	})
	spec.each("hostAliases", func(alias *field) {
		checkIP(alias.get("ip").required())
		alias.get("hostnames").eachInForm(dnsSubdomain)
	})
	if policy := spec.get("dnsPolicy").oneOf("ClusterFirst", "ClusterFirstWithHostNet", "Default", "None"); policy.is("None") {
		spec.get("dnsConfig").get("nameservers").requiredWhen(policy)
	}
	spec.with("dnsConfig", checkDNSConfig)
	p.checkHostPorts()
}

func checkDNSConfig(config *field) {
	for _, server := range config.get("nameservers").atMostItems(3).items() {
		checkIP(server)
	}
	config.each("options", func(option *field) { option.require("name") })

	mostDomains, mostBytes := 32, 2048
	if !config.since(26) {
		mostDomains, mostBytes = 6, 256
	}
	searches, length := config.get("searches").atMostItems(mostDomains), -1
	for _, domain := range searches.items() {
		length += len(domain.text()) + 1
		name := strings.TrimSuffix(domain.text(), ".")
		if !dnsSubdomain.accepts(name) && (!config.since(33) || !domain.is(".") && len(validation.IsDNS1123SubdomainWithUnderscore(name)) > 0) {
			domain.exactlyInForm(dnsSubdomain)
		}
	}
	if length > mostBytes {
		searches.refuse("the search domains take %d characters, and at most %d are allowed", length, mostBytes)
	}
}
