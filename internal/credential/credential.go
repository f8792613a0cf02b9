// Package credential recognises secrets where no schema marks them: in
// environment variables, arguments and other tools' files. It errs toward yes.
package credential

import (
	"regexp"
	"sync"
)

var (
	names = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i:password|passwd|passphrase|token|credentials?|(client|[-_])secret|` +
			`(access|api|private|secret|user)[-_]?key|webhook[-_]?(url|headers))$|\b([A-Z0-9]+_)*(SECRET|PASS|KEY|KEY_ID|AUTH|DSN)$`)
	})
	texts = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?im)(^|//)[^/\s:@=]+:[^/\s@]+@[\w.-]+(:\d+)?(/|$)|PRIVATE KEY-----|\bbearer\s+\S|^\s*key\s*=` +
			`|(password|passphrase|token|authorization|(access|api|secret|routing)[-_]?key)"?\s*[=:]\s*\S|--webhook-(url|headers)`)
	})
)

// Named reports whether a key, variable or flag ends as those of credentials do.
func Named(name string) bool { return names().MatchString(name) }

// In reports whether text holds something like a private key, a login in a URL or a token.
func In(text string) bool { return texts().MatchString(text) }
