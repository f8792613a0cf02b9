package addon

import (
	"encoding/base64"
	"encoding/hex"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
)

// auditSecrets finds what is computed from a secret parameter outside a Secret's data,
// where diffs and export directories would show it. Whatever a template does to a
// secret, the result changes with the secret, so the audit evaluates other values.
func (a *Addon) auditSecrets(objects []manifest.Object, inputs Inputs, secrets []data.Path) []Fault {
	if secrets == nil {
		return nil
	}
	// try reports whether the templates could handle the other values.
	var faults []Fault
	try := func(vary func(index int, secret string) string) bool {
		varied, values := inputs, make([]string, len(secrets))
		for i, path := range secrets {
			values[i] = vary(i, data.At(inputs, path).(string))
			varied = data.With(varied, path, values[i]).(Inputs)
		}
		others, refusals := a.Unaudited(varied)
		if !HasErrors(refusals) && faults == nil {
			faults = a.leaks(objects, others, values)
		}
		return !HasErrors(refusals)
	}
	// Together these change every character, the length, and the parts between separators.
	tookUnrelated := try(func(_ int, secret string) string { return unrelatedTo(secret) })
	tookShifted := try(func(_ int, secret string) string { return shifted(secret) })
	if tookUnrelated && tookShifted {
		return faults
	}
	// A template that parses a secret, or constrains it, still takes most changes to one word.
	const mostTries = 64
	for i, path := range secrets {
		for _, word := range regexp.MustCompile(`[A-Za-z0-9]+`).FindAllStringIndex(data.At(inputs, path).(string), mostTries) {
			try(func(j int, secret string) string {
				if j != i {
					return secret
				}
				return secret[:word[0]] + shifted(secret[word[0]:word[1]]) + secret[word[1]:]
			})
		}
	}
	return faults
}

// blameSecrets finds, for the leaks of a chart, the parameter behind each, since the user chose where to put it.
// It halves the secrets, as a large chart renders slowly and few of them leak.
func (a *Addon) blameSecrets(objects []manifest.Object, inputs Inputs, secrets []data.Path) []Fault {
	leaks := a.auditSecrets(objects, inputs, secrets)
	if leaks == nil {
		return nil
	} else if len(secrets) == 1 {
		leaks[0].Secret = &FieldRef{Path: secrets[0][1:]}
		return leaks[:1]
	}
	half := len(secrets) / 2
	if blamed := slices.Concat(a.blameSecrets(objects, inputs, secrets[:half]), a.blameSecrets(objects, inputs, secrets[half:])); blamed != nil {
		return blamed
	}
	return leaks
}

func unrelatedTo(secret string) string { return strings.Repeat("Zq7x", len(secret)/4+2) }

// shifted moves each letter and digit on by one, and keeps hexadecimal text hexadecimal.
func shifted(text string) string {
	const from, to = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "1234567890bcdefahijklmnopqrstuvwxyzgBCDEFAHIJKLMNOPQRSTUVWXYZG"
	return strings.Map(func(r rune) rune {
		if i := strings.IndexRune(from, r); i >= 0 {
			return rune(to[i])
		}
		return r
	}, text)
}

// leaks compares objects with the others that other values of the secrets gave.
func (a *Addon) leaks(objects, others []manifest.Object, secrets []string) []Fault {
	if len(objects) != len(others) {
		longer, i := objects, 0
		if len(others) > len(objects) {
			longer = others
		}
		for i < min(len(objects), len(others)) && kube.Identify(objects[i].Data) == kube.Identify(others[i].Data) {
			i++
		}
		span, _ := longer[i].Origin.Locate(nil, false)
		return []Fault{a.conditionalOnSecret(span)}
	}
	var faults []Fault
	for i, object := range objects {
		id := kube.Identify(object.Data)
		path, differs := leakIn(id, nil, object.Data, others[i].Data, secrets)
		if !differs {
			continue
		}
		name := id.String()
		if id != kube.Identify(others[i].Data) {
			name = "an object" // its name would show the secret
		}
		span, _ := object.Origin.Locate(path, true)
		faults = append(faults, a.leak(span, name))
	}
	return faults
}

func (a *Addon) leak(span diag.Span, object string) Fault {
	return a.fault(span, object+" has a value that is computed from a secret parameter, outside a Secret's data", "put it in a Secret, and refer to that")
}

func (a *Addon) conditionalOnSecret(span diag.Span) Fault {
	return a.fault(span, "whether this object exists depends on the value of a secret parameter", "test only whether the parameter is set")
}

// isSecretData reports whether a path in an object is at or below a Secret's data.
func isSecretData(id kube.ID, path data.Path) bool {
	return id.IsSecret() && len(path) > 0 && (path[0].Key == "data" || path[0].Key == "stringData")
}

func isChecksumPath(path data.Path) bool {
	last := len(path) - 1
	return last > 0 && path[last-1].Key == "annotations" && strings.HasPrefix(path[last].Key, "checksum/")
}

// leakIn returns the first path at or below path where two values differ and must not.
func leakIn(id kube.ID, path data.Path, value, other any, secrets []string) (at data.Path, differs bool) {
	if isSecretData(id, path) || isChecksum(path, other, secrets) || reflect.DeepEqual(value, other) {
		return nil, false
	}
	fields, otherFields := data.Get[data.Map](value), data.Get[data.Map](other)
	items, otherItems := data.Get[[]any](value), data.Get[[]any](other)
	switch {
	case len(fields) > 0 && len(fields) == len(otherFields):
		for _, key := range data.SortedKeys(fields) {
			if otherFields[key] == nil {
				return path.Key(key), true
			}
			if at, differs := leakIn(id, path.Key(key), fields[key], otherFields[key], secrets); differs {
				return at, true
			}
		}
	case len(items) > 0 && len(items) == len(otherItems):
		for i := range items {
			if at, differs := leakIn(id, path.Index(i), items[i], otherItems[i], secrets); differs {
				return at, true
			}
		}
	default:
		return path, true
	}
	return nil, false
}

// isChecksum reports whether a value is a checksum/ annotation that does not simply spell out a secret.
func isChecksum(path data.Path, value any, secrets []string) bool {
	const shortestCertain = 8 // a shorter text can be in a hash by chance
	text, isText := value.(string)
	if !isText || !isChecksumPath(path) {
		return false
	}
	return !slices.ContainsFunc(secrets, func(secret string) bool {
		spellings := []string{secret, base64.RawStdEncoding.EncodeToString([]byte(secret)), hex.EncodeToString([]byte(secret))}
		return len(secret) >= shortestCertain && slices.ContainsFunc(spellings, func(s string) bool { return strings.Contains(text, s) })
	})
}
