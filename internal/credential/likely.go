package credential

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/memo"
)

var (
	// sure holds the ends of names, in lower case without separators, that only credentials have.
	sure = strings.Fields(`password passwd passphrase token apikey accesskey accesskeyid secretkey secretkeybase privatekey
		licensekey accountkey masterkey encryptionkey signingkey routingkey appkey authkey basicauth restuserkey requirepass masterauth
		clientsecret apisecret appsecret jwtsecret sharedsecret sessionsecret cookiesecret signingsecret consumersecret oauthsecret`)

	// trivial values are switches, small amounts and durations.
	trivial = memo.Regexp(`^(?i:true|false|yes|no|on|off|none|null|auto|enabled?|disabled?|optional|required)$|^-?\d{1,3}$|^(\d+(ms|s|m|h))+$`)
	// harmless values are file names and references to something else.
	harmless = memo.Regexp(`^\$[({]|\$\([A-Z_]\w*\)|^\$([A-Z_]+|\d|[A-Za-z]\w*[_.:-][\w.:-]+)$|^(\{\{|%%\w|\x60|ENC\[)|` +
		`^(arn|vault|file|env):|^projects/|^(~|\.\.?)/|^[A-Za-z]:\\|^[\w./-]+\.(json|ya?ml|pem|key|crt|txt|conf|ini|toml)$`)
	// Base64 can start with a slash too, but is not all in one case and has no dots or hyphens.
	paths = memo.Regexp(`^/([a-z0-9/]*|.*[._-].*|.{0,19})$`)
	// objectNames are as people name Secrets, with or without a namespace.
	objectNames = memo.Regexp(`^[a-z0-9]{1,15}$|^[a-z0-9]+([-./][a-z0-9]+)+$`)
	generated   = memo.Regexp(`^[\w+=-]{20,}$|^[A-Za-z0-9+/]{32,}=*$`)
	webhooks    = memo.Regexp(`^https://[^/\s]+\.[^/\s]+/\S`)
	// The forms that only credentials have. A login's password must not be a reference.
	sureForms = memo.Regexp(`//[^/\s:@]*:(\d+|\d*[^\d\s/$%{]\S*)@|https?://\w{20,}@|PRIVATE KEY-----|((^|[:="'] *)Bearer|\b(?i:authorization):\s*\w+) +[\w+/.=~-]{6,}|` +
		`hooks\.slack\.com/services/\w|\b(gh[pousr]_|github_pat_|glpat-|xox[abp]-)[\w-]{16,}|` +
		`\beyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10}|[?&]sig=[\w%+/]{20}|<password>[^<$%{\s]|` +
		`LS0tLS1CRUdJTiB(QUklWQVRF|SU0EgUFJJVkFU|FQyBQUklWQVRF|PUEVOU1NI)|` + // a private key in base64
		`^[\w.-]+:[^\s/$%{@][^\s@]*@([\w.-]+:\d{2,5}(/|$)|tcp\()`)
)

// Likely reports whether the literal value of a variable or flag is, or holds, a
// credential. The name is empty for an argument that follows no flag.
func Likely(name, value string) bool {
	if likelyByName(name, value) || hasSureForm(value) {
		return true
	}
	for setting := range settingsIn(value) {
		if likelyByName(setting.name, setting.value) {
			return true
		}
	}
	return false
}

// judged remembers values, since the workloads of a fleet repeat most of them.
var judged memo.Cache[bool]

func hasSureForm(value string) bool {
	return len(value) > len("//:a@") && judged.Get([]byte(value), func() bool { return sureForms().MatchString(value) })
}

// Distinctive reports whether a password could not also be a word or a name, as "postgres" could.
func Distinctive(value string) bool {
	hasDigit := strings.ContainsFunc(value, isDigit)
	return len(value) >= 12 && hasDigit || len(value) >= 8 && !objectNames().MatchString(value) && (hasDigit || len(value) >= 16)
}

// Trivial reports whether a value is too plain to be a secret.
func Trivial(value string) bool { return trivial().MatchString(value) }

func likelyByName(name, value string) bool {
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return !isLetter(r) })
	if len(words) == 0 || value == "" {
		return false
	}
	joined, last := strings.Join(words, ""), words[len(words)-1]
	ends := func(suffix string) bool { return strings.HasSuffix(joined, suffix) }
	switch {
	case slices.ContainsFunc(sure, ends) || last == "pass" || last == "pwd" || last == "pw" || last == "pat":
	case ends("secret") || ends("credential") || ends("credentials"):
		if objectNames().MatchString(value) {
			return false
		}
	case last == "key" || last == "auth":
		if !generated().MatchString(value) || !strings.ContainsFunc(value, isDigit) || objectNames().MatchString(value) {
			return false
		}
	case last == "authorization":
		_, proof, hasScheme := strings.Cut(value, " ")
		return hasScheme && !strings.Contains(proof, " ") && likelyByName("token", proof) || likelyByName("auth", value)
	case ends("webhookurl"):
		return webhooks().MatchString(value) && !strings.Contains(value, ".svc") && !strings.Contains(value, "$(")
	default:
		return false
	}
	return !Trivial(value) && !harmless().MatchString(value) && !paths().MatchString(value)
}
