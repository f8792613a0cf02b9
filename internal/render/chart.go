package render

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/addon"
	"addgen.dev/addgen/internal/chart"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/tree"
)

// addChartInputs adds what only a chart reads.
func (r *renderer) addChartInputs() {
	var apis, secrets []any
	for _, served := range slices.Concat(data.Items[string](r.Facts, "installedAPIs"), r.Served.names()) {
		if apis = append(apis, served); strings.Count(served, "/") == 2 {
			apis = append(apis, served[:strings.LastIndex(served, "/")])
		}
	}
	for _, path := range r.Credentials {
		secrets = append(secrets, path[len(r.path()):].String())
	}
	r.inputs[addon.APIsInput], r.inputs[addon.SecretsInput] = apis, secrets
}

// checkChart reports the mistakes in a chart's values, and goes on without those that it cannot take.
func (r *renderer) checkChart() {
	if r.Addon.Chart == nil || r.Unsure.Hides(r.path("version")) {
		return
	}
	installed, _ := r.Addon.Chart.Install(r.inputs) // rendering reports the faults
	if installed == nil {
		return
	}
	r.Chart = &Chart{installed: installed, secrets: r.Addon.Chart.Secrets(r.inputs), secrecy: installed.Secrecy(installed.Request)}
	r.checkRelease(installed.Metadata)
	r.checkSpelling(installed)
	r.checkGroups(installed)
	inDoubt := slices.ContainsFunc(r.Unsure, r.reachesObjects)
	verdict := installed.Check(installed.Request, r.Chart.secrets)
	for _, problem := range verdict.Problems {
		place := r.path("values").Join(problem.Path)
		// What another mistake hides may be all that the chart lacks, or refuses.
		standsAlone := problem.Code == diag.UnknownValue || problem.Code != diag.MissingField && len(problem.Path) > 0 && r.Written.Has(place)
		if !inDoubt || standsAlone && !r.Unsure.Hides(place) {
			r.reportValue(problem)
		}
	}
	if _, complete := installed.Objects(installed.Request); !complete && r.isValid() {
		r.reportIncomplete()
	}
	for _, path := range verdict.Invalid {
		r.Unsure.Add(r.path("values").Join(path))
		r.Params = data.Remove(r.Params, data.Keys("values").Join(path))
		r.inputs = data.Remove(r.inputs, data.Keys("params", "values").Join(path))
	}
}

func (r *renderer) checkRelease(release chart.Metadata) {
	if release.Supports(r.Kubernetes) || r.Unsure.Hides(data.Keys("cluster", "kubernetesVersion")) {
		return
	}
	problem := diag.Problem{
		Code: diag.UnsupportedKubernetes, Path: r.path("version"), Related: []data.Path{data.Keys("cluster", "kubernetesVersion")},
		Message: fmt.Sprintf("the chart %s %s needs Kubernetes %s, and the cluster has %s", release.Name, release.Version, release.Kubernetes, r.Kubernetes),
		Hint:    fmt.Sprintf("add a release that fits with `addgen update %s --chart PATH`", r.Addon.Name),
	}
	if other := r.Addon.Chart.Newest(r.Kubernetes); other.Supports(r.Kubernetes) {
		problem.Hint = other.Version + " fits"
	}
	r.report(problem)
}

// checkGroups warns of each entry of installedAPIs that names only a group, where the chart asks for a version of it.
func (r *renderer) checkGroups(installed *addon.Installation) {
	for i, group := range data.Items[string](r.Facts, "installedAPIs") {
		hasVersion := slices.ContainsFunc(installed.APIs, func(api string) bool { return strings.HasPrefix(api, group+"/") })
		if strings.Contains(group, "/") || hasVersion {
			continue
		}
		if missed := installed.MissedAPIs(installed.Request, group); missed != nil {
			r.report(diag.Problem{
				Severity: diag.Warning, Code: diag.RiskySetting, Path: data.Keys("cluster", "installedAPIs").Index(i),
				Message: fmt.Sprintf("the chart %s asks for %s, and takes a group alone for none of its versions", installed.Name, diag.OneOf(missed)),
				Hint:    "also list the version that the cluster serves",
			})
		}
	}
}

// checkSpelling warns where YAML makes something of a value that its writer may not expect.
func (r *renderer) checkSpelling(installed *addon.Installation) {
	written := r.Written.At(r.path("values"))
	if written == nil {
		return
	}
	written.Walk(nil, func(path data.Path, node *tree.Node) bool {
		problem := diag.Problem{Severity: diag.Warning, Code: diag.RiskySetting, Path: r.path("values").Join(path)}
		_, isFloat := node.Value.(float64)
		_, isWhole := node.Value.(int64)
		_, wantsText := installed.Default(path).(string)
		switch name := problem.Path[len(r.path()):]; {
		case node.IsBlank() && !path[len(path)-1].InList && (data.At(installed.Computed, path) != nil || installed.Matters(installed.Request, path)):
			problem.Message = fmt.Sprintf("%s has nothing after it, which removes the chart's default", name)
			problem.OnKey, problem.Hint = true, "write null if that is meant, or leave the key out"
		case node.Unquoted && (isFloat || isWhole) && wantsText && fmt.Sprint(node.Value) != node.Text:
			problem.Message, problem.Hint = fmt.Sprintf("%s is read as a number, which loses some of its characters", name), "put it in quotes"
		default:
			return true
		}
		r.report(problem)
		return true
	})
}

// reportIncomplete accounts for a failure of the chart that no problem explains, so that it never passes in silence.
func (r *renderer) reportIncomplete() {
	problem := diag.Problem{
		Code: diag.BrokenAddon, Path: r.path(), OnKey: true, Unwaivable: true,
		Message: fmt.Sprintf("the chart %s fails with these values", r.Chart.installed.Name), Hint: "mend those whose problems are waived",
	}
	if len(r.Chart.secrets.Unresolved) > 0 {
		problem.Severity, problem.Code, problem.Hint = diag.Warning, diag.UnresolvedSecret, "`addgen export` reads the secrets, and checks them all"
		problem.Message = fmt.Sprintf("the chart %s needs the value of a secret, so some of its objects are left out here", r.Chart.installed.Name)
	}
	r.report(problem)
}

// reportValue places a problem, whose path starts at the top of the values, where that value comes from.
func (r *renderer) reportValue(problem diag.Problem) {
	inValues := problem
	problem.Path = r.path("values").Join(problem.Path)
	if problem.Code == diag.UnknownValue {
		r.Chart.ignored = append(r.Chart.ignored, inValues.Path)
		if key := inValues.Path[0].Key; len(inValues.Path) == 1 && r.Written.Has(problem.Path) && r.Addon.Params.Entry(key) != nil {
			problem.Hint = strings.TrimSuffix("the addon has a setting of that name, outside values; otherwise "+problem.Hint, "; otherwise remove it")
		}
	}
	if r.Written.Has(problem.Path) || !data.Has(r.Chart.installed.Computed, inValues.Path) {
		problem.OnKey = problem.OnKey || len(inValues.Path) == 0
		r.report(problem)
	} else if cause := r.causeOfComputed(inValues); cause != nil {
		problem.Path, problem.Replacement = cause, ""
		r.report(problem)
	} else if !r.Waives(problem) {
		r.Faults = append(r.Faults, r.Addon.Chart.FaultOf(r.inputs, inValues))
		if problem.Severity != diag.Warning { // after which the export goes on, and needs every check
			r.Unsure.Add(problem.Path)
		}
	} else {
		r.report(problem)
	}
}

// causeOfComputed returns the parameter or fact that a faulty value is shown to be computed from, or nil.
func (r *renderer) causeOfComputed(problem diag.Problem) data.Path {
	if problem.OnKey {
		return nil
	}
	faulty := data.At(r.Chart.installed.Computed, problem.Path)
	for _, s := range r.suspects(problem.Path, faulty, false) {
		for _, other := range r.alternatives(s) {
			computed, faults := r.Addon.Chart.Computed(newRenderer(r.requestWith(s.path, other)).inputs)
			if faults == nil && !data.Equal(data.At(computed, problem.Path), faulty) {
				return s.path
			}
		}
	}
	return nil
}

// checkStability refuses what a random, clock or certificate function gave, unless a setting or a patch replaced it.
func (r *renderer) checkStability() {
	if r.Chart == nil || r.Guessed {
		return
	}
	installed := r.Chart.installed
	for variant := 1; variant <= installed.Variants(installed.Request); variant++ {
		other := newRenderer(r.Request)
		other.inputs[addon.VariantInput] = int64(variant)
		other.renderObjects(r.Addon.Unaudited)
		if problem, differs := installed.RefuseUnstable(installed.Request, variant, dataOf(r.Objects), dataOf(other.Objects)); differs {
			r.reportValue(problem)
			return
		}
	}
}

func dataOf(objects []*Object) []kube.Object {
	all := make([]kube.Object, len(objects))
	for i, object := range objects {
		all[i] = object.Data
	}
	return all
}
