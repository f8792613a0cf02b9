package rules

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/util/validation"

	"addgen.dev/addgen/internal/diag"
)

// A form is a syntax for strings: the server's own validator, and its meaning in plain words.
type form struct {
	faults  func(string) []string
	allowed string
	// longest, if not 0, is the limit on length, which has its own message.
	longest int
}

const endsAlphanumeric = `, starting and ending with a letter or digit`

var (
	dnsLabel     = form{content.IsDNS1123Label, `lower-case letters, digits and "-"` + endsAlphanumeric, 63}
	dnsSubdomain = form{content.IsDNS1123Subdomain, `lower-case letters, digits, "-" and "."` + endsAlphanumeric, 253}
	letterLabel  = form{validation.IsDNS1035Label, `lower-case letters, digits and "-", starting with a letter and not ending with "-"`, 63}
	pathSegment  = form{content.IsPathSegmentName, `a name without "/" or "%", other than "." and ".."`, 0}
	labelValue   = form{content.IsLabelValue, `letters, digits, "-", "_" and "."` + endsAlphanumeric, 63}
	labelKey     = form{content.IsLabelKey, qualifiedName, 0}
	portName     = form{validation.IsValidPortName, `lower-case letters, digits and single "-" between them, with at least one letter`, 15}
	dataKey      = form{validation.IsConfigMapKey, `letters, digits, "-", "_" and ".", other than "." and not starting with ".."`, 253}
	driverName   = form{isDriverName, `letters, digits, "-" and "."` + endsAlphanumeric, 63}
	// caselessKey is labelKey, except that its domain may have capitals.
	caselessKey = form{isCaselessLabelKey, qualifiedName, 0}
)

const qualifiedName = `a name of up to 63 letters, digits, "-", "_" and "."` + endsAlphanumeric +
	`, after an optional domain such as "example.com/"`

func isCaselessLabelKey(text string) []string { return content.IsLabelKey(strings.ToLower(text)) }

func isDriverName(text string) []string {
	if len(text) > 63 {
		return []string{content.MaxLenError(63)}
	}
	return content.IsDNS1123Subdomain(strings.ToLower(text))
}

func (m form) accepts(text string) bool { return len(m.faults(text)) == 0 }

// inForm refuses a string of another form, unless it is empty.
func (f *field) inForm(m form) *field {
	if !f.isEmpty() {
		f.exactlyInForm(m)
	}
	return f
}

// exactlyInForm is inForm for a field where the server does not take "" for unset.
func (f *field) exactlyInForm(m form) *field {
	text, isText := f.value.(string)
	switch {
	case !isText || m.accepts(text):
	case m.longest > 0 && len(text) > m.longest:
		f.refuse("%s %s is %d characters long, and at most %d are allowed", f.fullName(), f.shown(), len(text), m.longest)
	default:
		f.mustBe("%s", m.allowed).suggest(m.repair(text))
	}
	return f
}

// requiredInForm is inForm for a field without a default.
func (f *field) requiredInForm(m form) *field { return f.required().inForm(m) }

// eachInForm refuses the items of a list that have another form.
func (f *field) eachInForm(m form) {
	for _, item := range f.items() {
		item.exactlyInForm(m)
	}
}

// keyInForm refuses a map entry whose key has another form.
func (f *field) keyInForm(m form) *field {
	if key := f.step.Key; !m.accepts(key) {
		f.refuse("a key of %s must be %s, not %s", f.parent.name(), m.allowed, diag.Value(key)).suggest(m.repair(key)).onKey()
	}
	return f
}

// repair returns the text without its usual slips, if that has the form, or else "".
func (m form) repair(text string) string {
	trimmed := strings.Trim(text, " \t\n-_.")
	dashed := strings.NewReplacer("_", "-", " ", "-", "+", "-", ":", "-").Replace(trimmed)
	lower := strings.ToLower(dashed)
	for _, candidate := range []string{trimmed, dashed, lower, strings.ReplaceAll(lower, ".", "-")} {
		if m.accepts(candidate) {
			return candidate
		}
	}
	return ""
}
