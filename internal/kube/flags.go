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
// written as --name=value or as --name value. What follows a switch is its value only if it is true or false.
func WithoutFlags[T any](args, replacements []T, text func(T) string) []T {
	// The replacement shows whether a flag is a switch.
	isSwitch := make(map[string]bool, len(replacements))
	for i, item := range replacements {
		_, value, hasValue := strings.Cut(text(item), "=")
		if !hasValue && i+1 < len(replacements) && FlagName(text(replacements[i+1])) == "" {
			value, hasValue = text(replacements[i+1]), true
		}
		isSwitch[FlagName(text(item))] = !hasValue || isBoolean(value)
	}
	var kept []T
	open := "" // the replaced flag whose value may come next
	for _, item := range args {
		argument := text(item)
		name := FlagName(argument)
		_, replaced := isSwitch[name]
		isValue := name == "" && open != "" && argument != "--" && (!isSwitch[open] || isBoolean(argument))
		if (name == "" || !replaced) && !isValue {
			kept = append(kept, item)
		}
		if open = ""; replaced && !strings.Contains(argument, "=") {
			open = name
		}
	}
	return kept
}

func isBoolean(text string) bool { return text == "true" || text == "false" }
