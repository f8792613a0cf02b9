// Package credential recognises secrets where no schema marks them: in
// environment variables, arguments and other tools' files.
//
// [Named], [In] and [Possible] decide what is hidden, and err toward yes.
// [Likely] decides what is refused, and errs toward no.
package credential

import (
	"addgen.dev/addgen/internal/memo"
)

var (
	names = memo.Regexp(`(?i:password|passwd|passphrase|token|credentials?|(client|[-_])secret|[-_](pass|pwd|pat|dsn)|` +
		`(access|api|private|secret|user)[-_]?key|webhook[-_]?(url|headers))$|\b([A-Z0-9]+_)*(SECRET|PASS|KEY|KEY_ID|AUTH|DSN)$`)
	// entries are lines of configuration files and headers.
	entries = memo.Regexp(`(?im)^\s*key\s*=|(password|passphrase|token|authorization|(access|api|secret|routing)[-_]?key)"?\s*[=:]\s*\S|--webhook-(url|headers)`)
	// The one group of a form that matches is the credential. A port followed by a path is no password.
	forms = memo.Regexp(`(?im)(?:^|=)[^/\s:@=]+:([^/\s@]+)@[\w.-]+(?::\d+)?(?:/|$)|//[^/\s:@]*:(\d+|\d*[^\d\s/]\S*)@|https?://([^/\s:@\\]+)@|` +
		`\bbearer\s+(\S+)|PRIVATE KEY(-----)|hooks\.slack\.com/(\S+)`)
)

// Named reports whether a key, variable or flag ends as those of credentials do.
func Named(name string) bool { return names().MatchString(name) }

// In reports whether text holds something like a private key, a login in a URL, or a flag with a token.
func In(text string) bool { return Index(text) >= 0 || entries().MatchString(text) }

// Possible reports whether the value of a key, variable or flag may be or hold a credential.
func Possible(name, value string) bool {
	return value != "" && (Named(name) || In(value) || Parts(name, value, Likely) != nil)
}

// Index returns where the first possible credential starts in text, or -1.
func Index(text string) int {
	first := -1
	found := func(index int) {
		if index >= 0 && (first < 0 || index < first) {
			first = index
		}
	}
	if match := forms().FindStringSubmatchIndex(text); match != nil {
		for _, index := range match[2:] {
			found(index)
		}
	}
	for setting := range settingsIn(text) {
		if Named(setting.name) || likelyByName(setting.name, setting.value) {
			found(setting.index)
		}
	}
	return first
}

// Mask returns text up to its first possible credential, since nothing says where that ends.
func Mask(text string) string {
	if index := Index(text); index >= 0 {
		return text[:index] + "***"
	}
	return text
}
