package pipeline

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/check"
	"addgen.dev/addgen/internal/credential"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/api"
)

// IsConfidential reports whether the object is a Secret, or seems to hold a credential.
func (o *Object) IsConfidential() bool { return o.ID.IsSecret() || len(o.credentials()) > 0 }

// refusesSecrets reports whether the object is bound for an output directory that takes no credentials.
func (e *evaluation) refusesSecrets(object tracedObject) bool {
	return e.pipeline.options.Secrets == RefuseSecrets && e.pipeline.wants(object.Addon)
}

// refuseSecrets reports each place that fills a Secret which may not be written.
func (e *evaluation) refuseSecrets(objects []tracedObject) {
	var refused []data.Path
	for _, object := range objects {
		if !e.refusesSecrets(object) {
			continue
		}
		if path := e.sourceOfSecret(object); path != nil && !slices.ContainsFunc(refused, path.Overlaps) {
			refused = append(refused, path)
			e.refuseSecret(object, path)
		}
	}
}

func (e *evaluation) refuseSecret(secret tracedObject, path data.Path) {
	use := "refer to it by name"
	if secret.run != nil && secret.run.addon.Params.Entry("existingSecret") != nil {
		use = "set existingSecret"
	}
	e.place(diag.Problem{
		Severity: diag.Error, Code: diag.SecretInOutput, Path: path, OnKey: true, Unwaivable: true,
		Message: fmt.Sprintf("%s would put a credential into the output directory", secret.ID),
		Hint:    "create the Secret outside addgen and " + use + "; or pass --write-secrets, if the directory is never committed in the clear",
	})
}

// sourceOfSecret returns the place that fills a Secret, or nil if the object is none or holds no credential.
func (e *evaluation) sourceOfSecret(secret tracedObject) data.Path {
	content := secretData(secret.Data)
	switch before := secret.rendered.Unpatched(); {
	case len(content) == 0:
		return nil
	case secret.run == nil:
	case len(secret.run.checker.Credentials) > 0:
		return secret.run.checker.Credentials[0]
	case before != nil && !reflect.DeepEqual(content, secretData(before.Data)):
		return secret.rendered.PatchSource()
	case !secret.run.addon.Own:
		// A built-in addon marks all its secret parameters. With none set, this is only configuration.
		return nil
	}
	return secret.rendered.Source()
}

// secretData returns the entries of a Secret that are not empty, and nothing for other objects.
func secretData(object kube.Object) data.Map {
	if !kube.Identify(object).IsSecret() {
		return nil
	}
	content := data.Map{}
	for _, field := range []string{"data", "stringData"} {
		for key, value := range data.Get[data.Map](object, field) {
			if value != nil && value != "" {
				content[key] = value
			}
		}
	}
	return content
}

// describeLiteral names a field that looks like a credential, and says where that belongs.
func describeLiteral(id kube.ID, field credential.Field) (subject, remedy string) {
	const reference = "{secretKeyRef: {name: SECRET, key: KEY}}"
	subject = "something in " + field.Path.String()
	under := func(key string) bool { return slices.Contains(field.Path, data.Step{Key: key}) }
	switch {
	case !api.IsBuiltinGroup(id.Group) && field.Path[0].Key != "metadata":
		return subject, "have the resource refer to a Secret"
	case id.Kind == "ConfigMap" && field.Path[0].Key == "data":
		subject = "something in " + diag.Value(field.Path.LastKey())
	case under("env"):
		return "the variable " + diag.Value(field.Name), "take it from a Secret with " + reference
	case under("httpHeaders"):
		return "the header " + diag.Value(field.Name), "a header cannot read a Secret, so use an exec command that reads a variable"
	case under("exec"):
		return subject, "have a shell read it from a variable, and set that to " + reference
	case under("command"), under("args"):
		if subject = "an argument"; strings.HasPrefix(field.Name, "-") {
			subject = "the value of " + field.Name
		}
		return subject, "write $(NAME) in its place, and set the variable NAME to " + reference
	}
	return subject, "move it to a Secret"
}

// refusedLiterals returns a problem for each of an object's likely credentials, if they may not be written.
func (e *evaluation) refusedLiterals(object tracedObject) (problems []diag.Problem) {
	if !e.refusesSecrets(object) {
		return nil
	}
	for _, literal := range object.credentials() {
		subject, remedy := describeLiteral(object.ID, literal)
		waiver := check.WaiverPath(diag.SecretInOutput, diag.Subject{Addon: object.Addon, Object: object.ID.String()})
		problems = append(problems, diag.Problem{
			Severity: diag.Error, Code: diag.SecretInOutput, Path: literal.Path,
			Message: subject + " looks like a credential, and would be written to the output directory",
			Hint:    fmt.Sprintf("%s; if it is no credential, give the reason under %s", remedy, waiver),
		})
	}
	return problems
}
