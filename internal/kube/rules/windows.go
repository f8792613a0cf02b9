package rules

import (
	"regexp"
	"sync"
)

func (p *pod) isWindows() bool { return p.os.is("windows") && p.spec.since(24) }

// checkOperatingSystem refuses the settings of another system than the one that the pod names.
func (p *pod) checkOperatingSystem() {
	p.checkHostProcess()
	if !p.spec.gated("os", 24).isSet() {
		return
	}
	var foreign []string
	if p.os.requiredOneOf("linux", "windows").is("linux") {
		foreign = []string{"windowsOptions"}
	} else if p.isWindows() {
		foreign = []string{
			"appArmorProfile", "seLinuxOptions", "seccompProfile", "runAsUser", "runAsGroup", "fsGroup", "fsGroupChangePolicy",
			"supplementalGroups", "supplementalGroupsPolicy", "seLinuxChangePolicy", "capabilities",
			"readOnlyRootFilesystem", "privileged", "allowPrivilegeEscalation", "procMount",
		}
		p.checkWindowsNamespaces()
	}
	for _, owner := range append([]*field{p.spec}, p.all...) {
		for _, key := range foreign {
			owner.get("securityContext").with(key, p.refuseOnThisSystem)
		}
	}
}

func (p *pod) checkWindowsNamespaces() {
	p.spec.with("shareProcessNamespace", p.refuseOnThisSystem)
	p.spec.gated("hostUsers", 33).ifSet(p.refuseOnThisSystem)
	for _, setting := range []*field{p.spec.get("hostPID"), p.spec.get("hostIPC"), p.spec.get("securityContext").get("sysctls")} {
		if setting.isTrue() || setting.size() > 0 {
			p.refuseOnThisSystem(setting)
		}
	}
}

func (p *pod) refuseOnThisSystem(setting *field) {
	setting.refuse("%s cannot be set in a pod whose os is %s", setting.name(), p.os.shown()).because(p.os).onKey()
}

// checkHostProcess checks that a Windows pod runs on the host as a whole or not at all.
func (p *pod) checkHostProcess() {
	setting := func(owner *field) *field {
		return owner.get("securityContext").get("windowsOptions").get("hostProcess")
	}
	shared := setting(p.spec)
	var onHost, inContainer *field
	for _, container := range p.all {
		own := setting(container)
		if own.isTrue() && shared.isFalse() || own.isFalse() && shared.isTrue() {
			own.mustBe("the same as the pod's, %s", shared.shown()).because(shared)
		}
		switch {
		case own.isTrue():
			onHost = own
		case shared.isTrue():
			onHost = shared
		default:
			inContainer = own
		}
	}
	if onHost == nil {
		return
	}
	if inContainer != nil {
		onHost.refuse("hostProcess must be true for all containers of a pod, or for none").because(inContainer)
	}
	if hostNetwork := p.spec.get("hostNetwork"); hostNetwork.isOff() {
		onHost.refuse("hostProcess needs a pod with hostNetwork set to true").because(hostNetwork)
	}
}

var windowsUser = sync.OnceValue(func() *regexp.Regexp {
	const (
		netBIOSName = `[^\\/:*?"<>|.][^\\/:*?"<>|]{0,14}`
		dnsName     = `[[:alnum:]]([[:alnum:].-]{0,253}[[:alnum:]])?`
		reserved    = `"/\\:;|=,+*?<>@\[\][:cntrl:]`
	)
	return regexp.MustCompile(`^((` + netBIOSName + `|` + dnsName + `)\\)?[. ]*[^. ` + reserved + `][^` + reserved + `]{0,103}$`)
})

func checkWindowsOptions(options *field) {
	options.get("gmsaCredentialSpecName").exactlyInForm(dnsSubdomain)
	options.with("gmsaCredentialSpec", func(spec *field) { spec.required().atMostBytes(64 << 10) })
	if user := options.get("runAsUserName"); user.isText() && !windowsUser().MatchString(user.text()) {
		user.mustBe(`a Windows account such as "ContainerUser" or "NT AUTHORITY\SYSTEM"`)
	}
}
