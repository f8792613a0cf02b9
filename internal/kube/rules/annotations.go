package rules

import (
	"encoding/json"
	"strconv"
	"strings"

	"addgen.dev/addgen/internal/data"
)

// The annotations that set security profiles before pods had fields for them.
const (
	podSeccompAnnotation    = "seccomp.security.alpha.kubernetes.io/pod"
	seccompAnnotationPrefix = "container.seccomp.security.alpha.kubernetes.io/"
	appArmorPrefix          = "container.apparmor.security.beta.kubernetes.io/"
)

// checkAnnotations checks the annotations of a pod that the server itself reads.
func (p *pod) checkAnnotations(annotations *field) {
	for key, annotation := range annotations.entries() {
		if _, isText := annotation.value.(string); !isText {
			continue
		}
		switch {
		case key == podSeccompAnnotation:
			checkSeccompAnnotation(annotation, p.spec)
		case strings.HasPrefix(key, seccompAnnotationPrefix):
			checkSeccompAnnotation(annotation, p.container(key[len(seccompAnnotationPrefix):]))
		case strings.HasPrefix(key, appArmorPrefix):
			p.checkAppArmorAnnotation(annotation, key[len(appArmorPrefix):])
		case key == "controller.kubernetes.io/pod-deletion-cost" && annotation.since(22):
			checkDeletionCost(annotation)
		case key == "scheduler.alpha.kubernetes.io/tolerations":
			if text := annotation.text(); text != "" && json.Unmarshal([]byte(text), new([]data.Map)) != nil {
				annotation.mustBe("a JSON list of tolerations")
			}
		case key == "kubernetes.io/config.mirror":
			p.spec.get("nodeName").requiredWhen(annotation)
		case key == "scheduler.alpha.kubernetes.io/critical-pod" && annotation.since(22):
			annotation.deprecate("the annotation %s has no effect since Kubernetes 1.16", key).hint("use priorityClassName").onKey()
		case key == "security.alpha.kubernetes.io/sysctls", key == "security.alpha.kubernetes.io/unsafe-sysctls":
			annotation.deprecate("the annotation %s has no effect since Kubernetes 1.11", key).hint("use securityContext.sysctls").onKey()
		}
	}
}

// container returns the container of that name, or nil.
func (p *pod) container(name string) *field {
	for _, container := range p.all {
		if container.get("name").is(name) {
			return container
		}
	}
	return nil
}

func checkDeletionCost(cost *field) {
	text := cost.text()
	if _, err := strconv.ParseInt(text, 10, 32); err != nil || text[0] == '+' || text[0] == '0' && text != "0" {
		cost.mustBe("a whole number of at most 32 bits")
	}
}

// checkSeccompAnnotation checks the annotation for a pod's spec or a container, which may be nil.
func checkSeccompAnnotation(annotation, owner *field) {
	file, isLocal := strings.CutPrefix(annotation.text(), "localhost/")
	if !isLocal && !annotation.is("runtime/default", "docker/default", "unconfined") || strings.HasPrefix(file, "/") || strings.Contains("/"+file+"/", "/../") {
		annotation.mustBe(`"runtime/default", "unconfined" or "localhost/" and a relative path`)
	}
	if owner == nil {
		return
	}
	if profile := owner.get("securityContext").get("seccompProfile"); profile.isSet() {
		checkAgreesWithProfile(annotation, profile)
	} else if annotation.since(25) {
		annotation.deprecate("seccomp annotations have no effect from Kubernetes 1.27").hint("use securityContext.seccompProfile").onKey()
	}
}

func (p *pod) checkAppArmorAnnotation(annotation *field, name string) {
	if !annotation.is("", "runtime/default", "unconfined") && !strings.HasPrefix(annotation.text(), "localhost/") {
		annotation.mustBe(`"runtime/default", "unconfined" or "localhost/" and a profile's name`)
	}
	container := p.container(name)
	if container == nil {
		annotation.refuse("the AppArmor annotation is for the container %q, which the pod does not have", name).onKey()
		return
	}
	if !annotation.since(30) || p.isWindows() {
		return
	}
	if own := container.get("securityContext").get("appArmorProfile"); own.isSet() {
		checkAgreesWithProfile(annotation, own)
	} else if shared := p.spec.get("securityContext").get("appArmorProfile"); shared.isSet() && p.isTemplate {
		checkAgreesWithProfile(annotation, shared)
	} else {
		annotation.deprecate("AppArmor annotations are deprecated since Kubernetes 1.30").hint("use securityContext.appArmorProfile").onKey()
	}
}

func checkAgreesWithProfile(annotation, profile *field) {
	var meanings []string
	switch profile.get("type").text() {
	case "RuntimeDefault":
		meanings = []string{"runtime/default", "docker/default"}
	case "Unconfined":
		meanings = []string{"unconfined"}
	case "Localhost":
		meanings = []string{"localhost/" + profile.get("localhostProfile").text()}
	}
	if len(meanings) > 0 && !annotation.is(meanings...) {
		annotation.refuse("the annotation says %s, but %s says %q", annotation.shown(), profile.name(), meanings[0]).
			hint("remove the annotation").because(profile)
	}
}
