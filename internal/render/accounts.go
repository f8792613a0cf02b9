package render

import (
	"fmt"
	"slices"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
)

func isAccount(id kube.ID) bool { return id.Group == "" && id.Kind == "ServiceAccount" }

// applyToAccount applies the settings of a service account that the addon calls name.
func (r *renderer) applyToAccount(o *Object, name string) {
	o.account = name
	r.mergeInto(o, annotationsPath, "serviceAccountAnnotations")
	r.mergeInto(o, annotationsPath, "serviceAccounts", name, "annotations")
	if renamed := data.Get[string](r.settings, "serviceAccounts", name, "name"); renamed != "" {
		o.set(data.Keys("metadata", "name"), renamed)
		o.record(data.Keys("metadata", "name"), r.path("serviceAccounts", name, "name"))
	} else if i := r.renameTo(name); i >= 0 { // that rename is to blame for a clash
		o.record(data.Keys("metadata", "name"), r.path("serviceAccounts", r.renames[i].from, "name"))
	}
}

func (r *renderer) existsAlready(o *Object) bool {
	return o.account != "" && data.Get[any](r.settings, "serviceAccounts", o.account, "create") == false
}

func (r *renderer) leaveOutAccounts() {
	for _, o := range r.Objects {
		if r.existsAlready(o) {
			r.Existing = append(r.Existing, kube.Identify(o.Data))
		}
	}
	r.Objects = slices.DeleteFunc(r.Objects, r.existsAlready)
}

// checkAccounts reports the settings of service accounts that found nothing to apply to.
func (r *renderer) checkAccounts() {
	createsAny := false
	for _, o := range r.Objects {
		createsAny = createsAny || o.account != "" && !r.existsAlready(o)
		if r.existsAlready(o) {
			r.unused(r.path("serviceAccounts", o.account, "annotations"), "create is false", "annotate the existing account yourself, and remove this")
		}
	}
	for _, name := range data.SortedKeys(data.Get[data.Map](r.settings, "serviceAccounts")) {
		if !slices.Contains(r.Accounts, name) {
			r.reportUnknown("service account", r.path("serviceAccounts", name), r.Accounts)
		}
	}
	if !createsAny {
		r.lacks("the addon creates no service account", "serviceAccountAnnotations")
	}
	r.checkLostAnnotations()
}

// checkLostAnnotations warns of a parameter, such as a role, that becomes only an
// annotation of an account which is left out, or which has another value of its own there.
func (r *renderer) checkLostAnnotations() {
	for _, o := range r.Objects {
		if o.account == "" {
			continue
		}
		own := data.Get[data.Map](r.settings, "serviceAccounts", o.account, "annotations")
		annotations := data.Get[data.Map](data.At(o.draft, annotationsPath))
		for _, key := range data.SortedKeys(annotations) {
			fate, hint := "which is not created", "put that annotation on the existing account, and remove this"
			setting, value := "serviceAccounts", own[key]
			if value == nil {
				setting, value = "annotations", data.Get[any](r.settings, "annotations", key)
			}
			if !r.existsAlready(o) {
				fate, hint = "where "+setting+" gives it another value", "remove one of the two"
			}
			isLost := r.existsAlready(o) || value != nil && !data.Equal(value, annotations[key])
			if !isLost || slices.ContainsFunc(r.Objects, func(other *Object) bool {
				return !r.existsAlready(other) && data.Equal(data.At(other.Data, annotationsPath.Key(key)), annotations[key])
			}) {
				continue
			}
			if path := r.parameterBehind(o.draft, annotationsPath.Key(key)); path != nil {
				r.report(diag.Problem{
					Severity: diag.Warning, Code: diag.RiskySetting, Path: path, Hint: hint,
					Message: fmt.Sprintf("%s sets the annotation %s of the account %s, %s", path[len(r.path()):], key, o.account, fate),
				})
			}
		}
	}
}

// parameterBehind returns the place of the user's parameter without which a draft has another value at place, or nil.
func (r *renderer) parameterBehind(draft kube.Object, place data.Path) data.Path {
	id, value := kube.Identify(draft), data.At(draft, place)
	for _, s := range r.suspects(place, value, false) {
		if !s.path.HasPrefix(r.path()) || !data.Equal(s.value, value) {
			continue
		}
		others, _ := r.Addon.Unaudited(newRenderer(r.requestWith(s.path, nil)).inputs)
		if !slices.ContainsFunc(others, func(other manifest.Object) bool {
			return kube.Identify(other.Data) == id && data.Equal(data.At(other.Data, place), value)
		}) {
			return s.path
		}
	}
	return nil
}
