package rules

import (
	"fmt"

	"k8s.io/apimachinery/pkg/util/validation"
)

func isInitContainer(container *field) bool { return container.parent.step.Key == "initContainers" }

// isSidecar reports whether an init container keeps running beside the others.
func isSidecar(container *field) bool {
	return container.since(29) && container.get("restartPolicy").is("Always")
}

func (p *pod) checkContainers() {
	p.spec.get("containers").required()
	names := distinct{}
	for _, container := range p.all {
		names.add(container.get("name").requiredInForm(dnsLabel))
		image := container.get("image").required()
		p.onceCreated(func() { image.trimmed() })
		container.get("imagePullPolicy").oneOf("Always", "IfNotPresent", "Never")
		container.get("terminationMessagePolicy").oneOf("File", "FallbackToLogsOnError")
		container.with("ports", checkContainerPorts)
		container.each("env", checkVariable)
		container.each("envFrom", checkVariableSource)
		container.with("resources", checkResources)
		checkContainerRestarts(container)
		p.checkResizePolicy(container)
		p.checkMounts(container)
		p.checkProbesAndHooks(container)
	}
}

func checkContainerRestarts(container *field) {
	policy := container.gated("restartPolicy", 29)
	switch {
	case container.since(35):
		policy.exactlyOneOf("Always", "OnFailure", "Never")
	case isInitContainer(container) && policy.is("Always"):
	case container.since(34):
		container.gated("restartPolicy", 35)
	case isInitContainer(container):
		policy.exactlyOneOf("Always")
	case policy.isSet():
		policy.refuse("before Kubernetes 1.35, only an init container can have its own restartPolicy").
			hint("set it in the pod's spec").onKey()
	}
	for _, rule := range container.gated("restartPolicyRules", 35).atMostItems(20).items() {
		policy.requiredWhen(rule.parent)
		action := rule.get("action")
		action.requiredOneOf(action.gatedChoices("RestartAllContainers", 36, "Restart")...)
		rule.get("exitCodes").get("operator").requiredOneOf("In", "NotIn")
	}
}

func (p *pod) checkResizePolicy(container *field) {
	policies, resources := container.gated("resizePolicy", 33), distinct{}
	for _, policy := range policies.items() {
		resources.add(policy.get("resourceName").requiredOneOf("cpu", "memory"))
		restart := policy.get("restartPolicy").requiredOneOf("NotRequired", "RestartContainer")
		if podRestart := p.spec.get("restartPolicy"); restart.is("RestartContainer") && podRestart.is("Never") {
			restart.mustBe(`"NotRequired" in a pod that never restarts`).because(podRestart)
		}
	}
}

func checkContainerPorts(ports *field) {
	names := distinct{}
	for _, port := range ports.items() {
		names.add(port.get("name").inForm(portName))
		port.get("containerPort").requiredBetween(1, maxPort)
		port.get("hostPort").between(0, maxPort)
		port.get("protocol").oneOf("TCP", "UDP", "SCTP")
	}
}

// checkHostPorts checks the ports that the pod takes on its node. With
// hostNetwork that is all of them, which servers since 1.28 work out only for a Pod.
func (p *pod) checkHostPorts() {
	hostNetwork := p.spec.get("hostNetwork")
	taken, names := distinct{}, distinct{}
	for _, container := range p.all {
		container.each("ports", func(port *field) {
			number, hostPort := port.get("containerPort"), port.get("hostPort")
			if hostNetwork.isTrue() && !isInitContainer(container) && hostPort.integerOr(0) != 0 && hostPort.integerOr(0) != number.integerOr(hostPort.integerOr(0)) {
				hostPort.mustBe("the same as containerPort, %s, when hostNetwork is true", number.shown()).because(number, hostNetwork)
			}
			if !hostPort.isZero() {
				takeHostPort(taken, hostPort)
			} else if hostNetwork.isTrue() {
				port.refusedOnlyIf(!p.isTemplate || !port.since(28), func() { takeHostPort(taken, number) })
			}
			if name := port.get("name"); name.text() != "" && !isInitContainer(container) {
				if first := names.earlier(name.text(), name); first != nil {
					name.suspect("two containers have a port named %s, and a Service reaches only the first", name.shown()).because(first)
				}
			}
		})
	}
}

func takeHostPort(taken distinct, number *field) {
	port := number.parent
	protocol := port.get("protocol").textOr("TCP")
	key := fmt.Sprint(number.value, "/", protocol, "/", port.get("hostIP").text())
	if container := port.parent.parent; isInitContainer(container) {
		key += fmt.Sprint("/", container.step.Index) // they run one at a time
	}
	if first := taken.earlier(key, number); first != nil && number.integerOr(0) > 0 {
		number.refuse("the pod takes %s port %s of its node twice", protocol, number.shown()).because(first)
	}
}

func (p *pod) checkProbesAndHooks(container *field) {
	for _, key := range []string{"livenessProbe", "readinessProbe", "startupProbe", "lifecycle"} {
		container.with(key, func(f *field) {
			switch {
			case isInitContainer(container) && !isSidecar(container):
				finding := f.refuse("an init container cannot have a %s", key).onKey()
				if f.since(29) {
					finding.hint(`remove it, or make the container a sidecar with restartPolicy "Always"`)
				}
			case key == "lifecycle":
				f.with("postStart", p.checkHook)
				f.with("preStop", p.checkHook)
				f.gated("stopSignal", 38).ifSet(func(signal *field) { p.spec.get("os").requiredWhen(signal) })
			default:
				checkProbe(f)
			}
		})
	}
}

func checkProbe(probe *field) {
	if grpc := probe.gatedOrOneKey("grpc", 24, "exec", "httpGet", "tcpSocket"); grpc.isSet() {
		grpc.get("port").requiredBetween(1, maxPort)
	}
	checkActions(probe)
	probe.notNegative("initialDelaySeconds", "timeoutSeconds", "periodSeconds", "successThreshold", "failureThreshold")
	grace := probe.gated("terminationGracePeriodSeconds", 25).atLeast(1)
	if probe.step.Key != "readinessProbe" {
		if threshold := probe.get("successThreshold"); threshold.integerOr(1) > 1 {
			threshold.mustBe("1")
		}
	} else if grace.isSet() {
		grace.refuse("a readinessProbe stops no container, so it cannot have terminationGracePeriodSeconds").onKey()
	}
}

func (p *pod) checkHook(hook *field) {
	checkActions(hook)
	sleep := hook.gatedOrOneKey("sleep", 30, "exec", "httpGet", "tcpSocket")
	if !sleep.isSet() {
		return
	}
	seconds, grace := sleep.get("seconds"), p.spec.get("terminationGracePeriodSeconds")
	if limit := grace.integerOr(30); seconds.integerOr(0) > limit {
		seconds.mustBe("at most the pod's terminationGracePeriodSeconds of %d", limit).because(grace)
	}
	if !hook.since(33) {
		seconds.required().atLeast(1)
	}
	seconds.atLeast(0)
}

// checkActions checks the actions that probes and lifecycle hooks have in common.
func checkActions(handler *field) {
	handler.with("exec", func(exec *field) { exec.require("command") })
	handler.with("tcpSocket", func(socket *field) { checkPortOrName(socket.get("port")) })
	handler.with("httpGet", func(request *field) {
		checkPortOrName(request.get("port"))
		request.get("scheme").oneOf("HTTP", "HTTPS")
		request.each("httpHeaders", func(header *field) {
			header.get("name").requiredInForm(form{validation.IsHTTPHeaderName, `letters, digits and "-"`, 0})
		})
	})
}
