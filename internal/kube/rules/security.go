package rules

import (
	"regexp"
	"strings"
	"sync"
)

func (p *pod) checkSecurity() {
	p.spec.with("securityContext", p.checkPodSecurityContext)
	for _, container := range p.all {
		container.with("securityContext", p.checkContainerSecurityContext)
	}
	if share, hostPID := p.spec.get("shareProcessNamespace"), p.spec.get("hostPID"); share.isTrue() && hostPID.isTrue() {
		share.excludedBy(hostPID)
	}
	if p.spec.get("hostUsers").isFalse() {
		p.spec.gated("hostUsers", 33).ifSet(p.checkUserNamespace)
	}
}

func (p *pod) checkUserNamespace(hostUsers *field) {
	for _, key := range []string{"hostNetwork", "hostPID", "hostIPC"} {
		if shared := p.spec.get(key); shared.isTrue() {
			shared.excludedBy(hostUsers)
		}
	}
	for _, container := range p.all {
		container.refusedOnlyIf(container.since(34), func() { container.get("volumeDevices").forbiddenWhen(hostUsers) })
	}
}

// checkSecurityContext checks the settings that pods and containers have in common.
func checkSecurityContext(context *field) {
	context.with("runAsUser", checkUserOrGroupID)
	context.with("runAsGroup", checkUserOrGroupID)
	context.with("windowsOptions", checkWindowsOptions)
	context.gated("seccompProfile", 19).ifSet(func(profile *field) { checkRelativePath(checkProfile(profile)) })
	context.gated("appArmorProfile", 30).ifSet(func(profile *field) {
		checkProfile(profile).ifSet(func(name *field) { name.required().trimmed().atMostBytes(4095) })
	})
	if user, nonRoot := context.get("runAsUser"), context.get("runAsNonRoot"); nonRoot.isTrue() && user.integerOr(1) == 0 {
		user.suspect("runAsUser is 0 and runAsNonRoot is true, so the container never starts").because(nonRoot)
	}
}

// checkProfile checks a seccomp or AppArmor profile, and returns the name of its file.
func checkProfile(profile *field) *field {
	kind, file := profile.get("type").requiredOneOf("RuntimeDefault", "Localhost", "Unconfined"), profile.get("localhostProfile")
	if kind.is("Localhost") && !file.isSet() {
		file.requiredWhen(kind)
	} else if kind.is("RuntimeDefault", "Unconfined") {
		file.excludedBy(kind)
	}
	return file
}

func (p *pod) checkPodSecurityContext(context *field) {
	checkSecurityContext(context)
	context.with("fsGroup", checkUserOrGroupID)
	context.each("supplementalGroups", checkUserOrGroupID)
	context.get("fsGroupChangePolicy").exactlyOneOf("OnRootMismatch", "Always")
	context.gated("supplementalGroupsPolicy", 33).exactlyOneOf("Merge", "Strict")
	relabelling := context.gated("seLinuxChangePolicy", 33)
	relabelling.exactlyOneOf(relabelling.gatedChoices("MountOption", 37, "Recursive")...)
	names := distinct{}
	context.each("sysctls", func(sysctl *field) {
		name := sysctl.get("name").required().atMostBytes(253)
		names.add(name)
		p.checkSysctlName(name)
	})
}

var sysctlName = sync.OnceValue(func() *regexp.Regexp {
	const word = `[a-z0-9]([a-z0-9_-]*[a-z0-9])?`
	return regexp.MustCompile(`^` + word + `([./]` + word + `)*$`)
})

func (p *pod) checkSysctlName(name *field) {
	if name.text() != "" && !sysctlName().MatchString(name.text()) {
		name.mustBe(`a kernel parameter such as "net.core.somaxconn"`)
	}
	var shared *field
	switch dotted := strings.ReplaceAll(name.text(), "/", "."); {
	case strings.HasPrefix(dotted, "net."):
		shared = p.spec.get("hostNetwork")
	case dotted == "kernel.sem", strings.HasPrefix(dotted, "kernel.shm"), strings.HasPrefix(dotted, "kernel.msg"), strings.HasPrefix(dotted, "fs.mqueue."):
		shared = p.spec.get("hostIPC")
	}
	if shared != nil && shared.isTrue() {
		name.refusedOnlyIf(name.since(29), func() {
			name.refuse("the pod cannot set %s when %s, since that would change the whole node", name.shown(), shared.state()).because(shared)
		})
	}
}

func (p *pod) checkContainerSecurityContext(context *field) {
	checkSecurityContext(context)
	if context.has("procMount") && !context.get("procMount").is("Default") {
		mount, hostUsers := context.gated("procMount", 33).exactlyOneOf("Default", "Unmasked"), p.spec.get("hostUsers")
		if mount.is("Unmasked") && !hostUsers.isFalse() {
			mount.refuse(`procMount "Unmasked" needs a pod with hostUsers set to false`).because(hostUsers)
		}
	}
	escalation := context.get("allowPrivilegeEscalation")
	if !escalation.isFalse() {
		return
	}
	if privileged := context.get("privileged"); privileged.isTrue() {
		privileged.refuse("a container cannot be privileged when allowPrivilegeEscalation is false").
			hint("remove one of the two").because(escalation)
	}
	context.get("capabilities").each("add", func(capability *field) {
		if capability.is("CAP_SYS_ADMIN") {
			capability.refuse("a container cannot have CAP_SYS_ADMIN when allowPrivilegeEscalation is false").because(escalation)
		}
	})
}
