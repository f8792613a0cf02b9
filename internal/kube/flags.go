package kube

import "strings"

// FlagName returns the name in a container's argument -name, --name or --name=value, or "".
func FlagName(argument string) string {
	flag, _, _ := strings.Cut(argument, "=")
	if name := strings.TrimLeft(flag, "-"); name != flag && name != "" && (name[0] < '0' || name[0] > '9') {
		return name
	}
	return ""
}

// WithoutFlags returns args without the flags that replacements has, be they
// written as --name=value or as --name value.
func WithoutFlags[T any](args, replacements []T, text func(T) string) []T {
	isReplaced := make(map[string]bool, len(replacements))
	for _, item := range replacements {
		isReplaced[FlagName(text(item))] = true
	}
	var kept []T
	expectsValue := false
	for _, item := range args {
		argument := text(item)
		name := FlagName(argument)
		replaced := name != "" && isReplaced[name]
		if !replaced && (name != "" || !expectsValue || argument == "--") {
			kept = append(kept, item)
		}
		expectsValue = replaced && !strings.Contains(argument, "=")
	}
	return kept
}
