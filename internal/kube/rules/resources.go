package rules

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"addgen.dev/addgen/internal/diag"
)

// checkResources checks the requests and limits of a container or pod.
func checkResources(resources *field) {
	limits, requests := resources.get("limits"), resources.get("requests")
	checkResourceLists(limits, requests)
	for name, request := range requests.entries() {
		limit := limits.get(name)
		switch {
		case canOvercommit(name):
			request.notAbove(limit)
		case !limit.isSet():
			request.refuse("%s is requested without a limit, and cannot be overcommitted", name).
				hint("set limits.%s to %s too", name, request.shown()).because(limit)
		case request.exceeds(limit) || limit.exceeds(request):
			request.refuse("%s is %s, and must equal its limit of %s, since it cannot be overcommitted",
				request.fullName(), request.shown(), limit.shown()).because(limit)
		}
	}
}

func canOvercommit(name string) bool {
	return !isHugePages(name) && (!strings.Contains(name, "/") || strings.Contains(name, "kubernetes.io/"))
}

// checkResourceLists checks the names and amounts in lists that belong together.
func checkResourceLists(lists ...*field) {
	hasCompute := slices.ContainsFunc(lists, func(list *field) bool { return list.has("cpu") || list.has("memory") })
	for _, list := range lists {
		for name, amount := range list.entries() {
			checkContainerResourceName(amount)
			checkAmount(amount)
			if isHugePages(name) {
				checkHugePages(amount)
			}
			if isHugePages(name) && !hasCompute {
				amount.refuse("%s needs a request or limit for cpu or memory beside it", name).onKey()
				hasCompute = true // one report is enough
			}
		}
	}
}

func checkContainerResourceName(amount *field) {
	standard := []string{"cpu", "memory", "ephemeral-storage"}
	name := amount.step.Key
	if slices.Contains(standard, name) {
		return
	}
	hasDomain := strings.Contains(name, "/")
	if !hasDomain && !isHugePages(name) || hasDomain && !canOvercommit(name) && !isExtendedResource(name) {
		amount.refuse(`a resource must be cpu, memory, ephemeral-storage, hugepages-SIZE or a name with a domain such as "nvidia.com/gpu", not %s`,
			diag.Value(name)).suggest(diag.Nearest(name, standard)).onKey()
	}
	amount.keyInForm(labelKey)
}

func checkHugePages(pages *field) {
	sizeText := strings.TrimPrefix(pages.step.Key, "hugepages-")
	size, hasSize := parseQuantity(sizeText)
	amount, hasAmount := pages.quantity()
	switch {
	case !pages.since(22):
	case !hasSize || size.Sign() <= 0 || size.MilliValue()%1000 != 0 || size.Value() <= 0:
		pages.refuse(`%s must end in a page size, as "hugepages-2Mi" does`, diag.Value(pages.step.Key)).onKey()
	case hasAmount && amount.Value()%size.Value() != 0:
		pages.mustBe("a multiple of the page size %s", sizeText)
	}
}

// checkPodResources checks the budget that all containers of a pod share.
func (p *pod) checkPodResources(resources *field) {
	if p.isWindows() {
		resources.excludedBy(p.os)
	}
	if claims := resources.get("claims"); claims.isSet() {
		claims.refuse("claims can be set only in a container's resources").onKey()
	}
	limits, requests := resources.get("limits"), resources.get("requests")
	for _, list := range []*field{limits, requests} {
		for name, amount := range list.entries() {
			if name != "cpu" && name != "memory" && !isHugePages(name) {
				amount.refuse("a pod's own resources are cpu, memory and hugepages-SIZE, not %s", diag.Value(name)).onKey()
			}
		}
	}
	checkResources(resources)
	for _, request := range requests.entries() {
		p.checkCoversContainers(request, false)
		p.onceCreated(func() { p.checkCoversContainers(request, true) })
	}
	for name, limit := range limits.entries() {
		reported := len(limit.review.problems)
		for _, container := range p.containers {
			container.get("resources").get("limits").get(name).notAbove(limit)
		}
		if !requests.has(name) && len(limit.review.problems) == reported {
			p.onceCreated(func() { p.checkCoversContainers(limit, true) })
		}
	}
}

// checkCoversContainers holds a pod's budget against the most that its containers
// request at one time. In a Pod, unlike a template, a request defaults to the limit.
func (p *pod) checkCoversContainers(budget *field, withDefaults bool) {
	var running, peak resource.Quantity
	for _, container := range p.all {
		request, isSet := container.get("resources").get("requests").get(budget.step.Key).quantity()
		if !isSet && withDefaults {
			request, _ = container.get("resources").get("limits").get(budget.step.Key).quantity()
		}
		request.Add(running)
		if !isInitContainer(container) || isSidecar(container) {
			running = request.DeepCopy()
		}
		if request.Cmp(peak) > 0 {
			peak = request
		}
	}
	if amount, ok := budget.quantity(); ok && amount.Cmp(peak) < 0 {
		budget.mustBe("at least the %s that the containers request", peak.String())
	}
}

// checkResourceClaims checks the devices that the pod claims, and its containers' use of them.
func (p *pod) checkResourceClaims(claims *field) {
	names := distinct{}
	for _, claim := range claims.items() {
		names.add(claim.get("name").requiredInForm(dnsLabel))
		claim.exactlyOneKey("resourceClaimName", "resourceClaimTemplateName")
		claim.get("resourceClaimName").exactlyInForm(dnsSubdomain)
		claim.get("resourceClaimTemplateName").exactlyInForm(dnsSubdomain)
	}
	for _, container := range p.all {
		container.get("resources").each("claims", func(use *field) {
			use.get("name").required().refersTo(names, "resource claim")
			use.get("request").inForm(dnsLabel)
		})
	}
}
