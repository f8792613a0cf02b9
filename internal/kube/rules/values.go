package rules

import (
	"math"
	"net"
	"net/netip"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	netutils "k8s.io/utils/net"
)

const maxPort = 65535

// checkPortOrName checks a port that is given by number or by name.
func checkPortOrName(port *field) {
	if _, err := strconv.Atoi(port.text()); err == nil {
		port.mustBe("a number or the name of a port").hint("remove the quotes: a string is taken for a name")
	}
	port.requiredBetween(1, maxPort).exactlyInForm(portName)
}

func checkProtocol(protocol *field) { protocol.exactlyOneOf("TCP", "UDP", "SCTP") }

func checkUserOrGroupID(id *field) { id.between(0, math.MaxInt32) }

// checkCount checks a number of pods that may be a percentage, and returns its figure, or -1.
func checkCount(count *field) int64 {
	text, isText := count.value.(string)
	if !isText {
		return max(count.atLeast(0).integerOr(-1), -1)
	}
	if len(validation.IsValidPercent(text)) > 0 {
		finding := count.mustBe(`a number or a percentage such as "25%%"`)
		if _, err := strconv.Atoi(text); err == nil {
			finding.hint("remove the quotes")
		}
		return -1
	}
	percent, _ := strconv.ParseInt(strings.TrimSuffix(text, "%"), 10, 64) // saturates
	return percent
}

// checkShare is checkCount for a part of the pods, which cannot be more than all of them.
func checkShare(share *field) int64 {
	figure := checkCount(share)
	if share.text() != "" && figure > 100 {
		share.mustBe("at most 100%%")
	}
	return figure
}

func isKubernetesDomain(domain string) bool {
	return strings.HasSuffix("."+domain, ".k8s.io") || strings.HasSuffix("."+domain, ".kubernetes.io")
}

func checkNoParentSteps(path *field) {
	if text := path.text(); strings.Contains(text, "..") && slices.Contains(strings.Split(text, "/"), "..") {
		path.mustBe(`a path without ".."`)
	}
}

func checkRelativePath(path *field) {
	if strings.HasPrefix(path.text(), "/") {
		path.mustBe("a relative path").suggest(strings.TrimLeft(path.text(), "/"))
	}
	checkNoParentSteps(path)
}

func checkAbsolutePath(path *field) {
	if text := path.text(); text != "" && text[0] != '/' {
		path.mustBe(`a path that starts with "/"`).suggest("/" + text)
	}
}

// strictAddressesSince is the release that stops taking addresses that programs read differently.
const strictAddressesSince = 36

// checkIP returns the address, or nil if there is none.
func checkIP(address *field) net.IP {
	text, isText := address.value.(string)
	ip := netutils.ParseIPSloppy(text)
	if !isText {
		return nil
	} else if ip == nil {
		address.mustBe("an IP address")
	} else if parsed, err := netip.ParseAddr(text); err != nil || parsed.Is4In6() {
		refuseAmbiguousAddress(address, ip.String())
	}
	return ip
}

// checkCIDR returns the range of addresses that text, which is in f, stands for, or nil.
func checkCIDR(f *field, text string) *net.IPNet {
	if _, isText := f.value.(string); !isText {
		return nil
	}
	_, network, err := netutils.ParseCIDRSloppy(text)
	if err != nil {
		f.mustBe(`a range of addresses such as "10.0.0.0/8"`)
	} else if prefix, err := netip.ParsePrefix(text); err != nil || prefix.Addr().Is4In6() || prefix != prefix.Masked() {
		refuseAmbiguousAddress(f, network.String())
	}
	return network
}

func refuseAmbiguousAddress(address *field, plain string) {
	address.refusedOnlyIf(address.since(strictAddressesSince), func() {
		address.refuse("%s is %s, which not all programs read the same way", address.fullName(), address.shown()).hint("write %q", plain)
	})
}
