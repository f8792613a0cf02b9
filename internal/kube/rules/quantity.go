package rules

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// quantity returns the value of an amount such as "64Mi", rounded to thousandths as the server does.
func (f *field) quantity() (resource.Quantity, bool) {
	switch f.value.(type) {
	case string, int64, float64:
		return parseQuantity(strings.TrimSpace(fmt.Sprint(f.value)))
	}
	return resource.Quantity{}, false
}

func parseQuantity(text string) (resource.Quantity, bool) {
	// Arithmetic on 1e999999999 would take minutes.
	if exponent := strings.IndexAny(text, "eE"); len(text) > 64 || exponent >= 0 && len(text)-exponent > len("e+99") {
		return resource.Quantity{}, false
	}
	amount, err := resource.ParseQuantity(text)
	amount.RoundUp(resource.Milli)
	return amount, err == nil
}

// exceeds reports whether both fields hold amounts, and f's is the greater.
func (f *field) exceeds(other *field) bool {
	a, hasA := f.quantity()
	b, hasB := other.quantity()
	return hasA && hasB && a.Cmp(b) > 0
}

// notAbove refuses an amount above the bound.
func (f *field) notAbove(bound *field) {
	if f.exceeds(bound) {
		f.refuse("%s is %s, which is more than %s of %s", f.fullName(), f.shown(), bound.fullName(), bound.shown()).
			hint("lower %s, or raise %s", f.fullName(), bound.fullName()).because(bound)
	}
}

func checkPositiveAmount(f *field) {
	if amount, ok := f.quantity(); ok && amount.Sign() <= 0 {
		f.mustBe("more than 0")
	}
}

// checkAmount checks the amount of the resource that f's key names.
func checkAmount(f *field) {
	amount, ok := f.quantity()
	name := f.step.Key
	switch fractional := ok && amount.MilliValue()%1000 != 0; {
	case !ok:
	case amount.Sign() < 0:
		f.mustBe("at least 0")
	case fractional && (isExtendedResource(name) || isCountedResource(name)):
		f.mustBe("a whole number")
	case strings.HasSuffix(name, "cpu") && strings.HasSuffix(f.text(), "i"):
		f.suspect("%s is %s, which is a unit of bytes, and no node has that many cores", f.fullName(), f.shown()).hint(`write cores, or thousandths as in "100m"`)
	case !strings.HasSuffix(name, "memory") && !strings.HasSuffix(name, "storage"):
	case strings.HasSuffix(f.text(), "m"):
		f.suspect(`%s is %s, and "m" means thousandths of a byte`, f.fullName(), f.shown()).suggest(strings.TrimSuffix(f.text(), "m") + "Mi")
	case fractional:
		f.suspect("%s is %s, which is not a whole number of bytes", f.fullName(), f.shown()).hint("use a whole number of a smaller unit")
	}
}

// isExtendedResource reports whether a resource is one that a device plugin or operator adds.
func isExtendedResource(name string) bool {
	return strings.Contains(name, "/") && !strings.Contains(name, "kubernetes.io/") && !strings.HasPrefix(name, "requests.")
}

func isHugePages(name string) bool { return strings.HasPrefix(name, "hugepages-") }

func isCountedResource(name string) bool {
	switch name {
	case "pods", "resourcequotas", "services", "replicationcontrollers", "secrets", "configmaps",
		"persistentvolumeclaims", "services.nodeports", "services.loadbalancers":
		return true
	}
	return false
}
