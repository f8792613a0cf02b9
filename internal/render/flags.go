package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// checkFlags reports the extraArgs that their container would refuse or skip.
func (r *renderer) checkFlags() {
	for _, s := range r.scopes() {
		for _, container := range data.SortedKeys(data.Get[data.Map](r.settings, s.keys("extraArgs")...)) {
			r.checkFlagsOf(s, container)
		}
	}
}

func (r *renderer) checkFlagsOf(s scope, container string) {
	previous, setting := "", s.keys("extraArgs", container)
	for i, item := range data.Get[[]any](r.settings, setting...) {
		argument := data.Get[string](item)
		problem := malformedFlag(argument, previous)
		if problem.Code == "" && kube.FlagName(previous) != "" && kube.FlagName(argument) == "" && r.isCutAtComma(r.path(setting...), i) {
			problem = diag.Problem{
				Severity: diag.Warning, Code: diag.RiskySetting, Hint: "put the whole flag in quotes",
				Message: fmt.Sprintf("YAML ends --%s at the comma, so this is an argument of its own", kube.FlagName(previous)),
			}
		}
		if problem.Code == "" && !r.Unsure.Hides(r.path("version")) {
			problem = r.unsupportedFlag(container, "--"+kube.FlagName(argument), s.workload())
		}
		if problem.Code == "" {
			problem = r.misspelledFlag(container, kube.FlagName(argument))
		}
		problem.Path = r.path(setting...).Index(i)
		if problem.Code != "" {
			r.report(problem)
		}
		previous = argument
	}
}

// isCutAtComma reports whether an item stands as the b of [--flag=a,b].
func (r *renderer) isCutAtComma(list data.Path, i int) bool {
	before, item := r.Written.At(list.Index(i-1)), r.Written.At(list.Index(i))
	return before != nil && item != nil && before.Unquoted && item.Unquoted && strings.Contains(before.Text, "=") &&
		before.Span.Source == item.Span.Source && before.Span.End+1 == item.Span.Start
}

var (
	twoFlags     = memo.Regexp(`^--?[\w.-]+=[^-\s]\S*\s+(-\s+)?--[a-z]`)
	shellCommand = memo.Regexp(`^(\S*/)?(ba|da|a|z)?sh( -\w+| pipefail| errexit)* -[a-z]*c[a-z]* `)
	argumentUse  = memo.Regexp(`\$\{?[@*0-9]`)
)

// checkScripts refuses extraArgs for a container that runs a shell script, which would ignore them.
func (r *renderer) checkScripts() {
	for _, o := range r.Objects {
		for _, s := range r.scopesOf(kube.Identify(o.Data).Name) {
			extra := data.Get[data.Map](r.settings, s.keys("extraArgs")...)
			if r.Guessed || len(extra) == 0 {
				continue
			}
			for _, container := range kube.Containers(o.Data) {
				name := data.Get[string](container, "name")
				given := data.Items[string](extra, name)
				own := slices.DeleteFunc(data.Items[string](container, "args"), func(arg string) bool { return slices.Contains(given, arg) })
				line := strings.Join(slices.Concat(data.Items[string](container, "command"), own), " ")
				if len(given) > 0 && shellCommand().MatchString(line) && !argumentUse().MatchString(line) {
					r.unused(r.path(s.keys("extraArgs", name)...),
						fmt.Sprintf("in %s the container runs a shell script that does not pass its arguments on", kube.Identify(o.Data)), "change the script with a patch")
				}
			}
		}
	}
}

// malformedFlag returns the problem, if any, with an argument typed as for a shell or
// without its dashes. It does not show the value, which may be a credential.
func malformedFlag(argument, previous string) diag.Problem {
	if end := strings.IndexFunc(kube.FlagName(argument), unicode.IsSpace); end > 0 {
		name := kube.FlagName(argument)[:end]
		return diag.Problem{
			Code:    diag.InvalidValue,
			Message: fmt.Sprintf("the flag --%s is followed by a space, but no shell splits an argument", name),
			Hint:    fmt.Sprintf("write --%s=VALUE, and give each flag an item of its own", name),
		}
	}
	if twoFlags().MatchString(argument) {
		return diag.Problem{
			Severity: diag.Warning, Code: diag.RiskySetting,
			Message: fmt.Sprintf("the value of --%s has another flag in it", kube.FlagName(argument)),
			Hint:    "give each flag an item of its own, and indent the items alike",
		}
	}
	name, _, hasValue := strings.Cut(argument, "=")
	isValue := kube.FlagName(previous) != "" && !strings.Contains(previous, "=")
	if hasValue && name != "" && !isValue && !strings.HasPrefix(name, "-") && !strings.ContainsAny(name, " /:") {
		return diag.Problem{
			Severity: diag.Warning, Code: diag.RiskySetting,
			Message: fmt.Sprintf("%s has no dashes, so it is no flag", diag.Value(name)),
			Hint:    fmt.Sprintf("write --%s=VALUE", name),
		}
	}
	return diag.Problem{}
}

// misspelledFlag returns the problem, if any, with a flag that is close to one of a container's.
// Other unknown flags pass, since a program also has those of its libraries.
func (r *renderer) misspelledFlag(container, name string) diag.Problem {
	near := diag.Misspelled(name, r.Addon.FlagNames(container))

	// Kubernetes' programs take an underscore for a hyphen.
	if near == "" || strings.ReplaceAll(near, "_", "-") == strings.ReplaceAll(name, "_", "-") {
		return diag.Problem{}
	}
	return diag.Problem{Code: diag.UnsupportedFlag, Message: fmt.Sprintf("%s has no flag --%s", container, name), Hint: diag.DidYouMean("--" + near)}
}

// unsupportedFlag returns the problem, if any, with a flag that the version of a container's image is known to lack.
// The workload is empty if the flag is for all that take it.
func (r *renderer) unsupportedFlag(container, name, workload string) diag.Problem {
	have := addon.Number(data.Get[int64](r.inputs, "tags", container))
	flag := r.Addon.Flag(container, name)
	problem := diag.Problem{Code: diag.UnsupportedFlag, Hint: "remove it"}
	if removed, known := addon.TagNumber(flag.Removed); known && have >= removed {
		problem.Message = fmt.Sprintf("%s dropped %s in %s, and this is %s", container, name, flag.Removed, r.images[container].Tag)
	} else if since, known := addon.TagNumber(flag.SinceFor(have)); known && have < since {
		problem.Message = fmt.Sprintf("%s has %s only from %s, and this is %s", container, name, flag.SinceFor(have), r.images[container].Tag)
	} else if workload != "" && flag.Workload != "" && flag.Workload != workload {
		problem.Message = fmt.Sprintf("%s takes %s only in %s", container, name, flag.Workload)
	} else {
		return diag.Problem{}
	}
	if flag.Use != "" {
		problem.Hint = "use " + flag.Use
	}
	return problem
}
