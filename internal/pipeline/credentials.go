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
	"addgen.dev/addgen/internal/tree"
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

// A literalCredential is a variable, an argument, an entry of a ConfigMap or a field of a custom resource that looks like a credential.
type literalCredential struct {
	// path leads to the value in the object.
	path data.Path
	// subject names it, and remedy says where it belongs.
	subject, remedy string
}

func literalCredentials(object kube.Object) (found []literalCredential) {
	const reference = "{secretKeyRef: {name: SECRET, key: KEY}}"
	id := kube.Identify(object)
	if !api.IsBuiltinGroup(id.Group) {
		return credentialsInFields(object)
	}
	if id.Kind == "ConfigMap" && id.Group == "" {
		entries := data.Entries[string](object, "data")
		for _, key := range data.SortedKeys(entries) {
			if credential.Parts(key, entries[key], credential.Likely) != nil {
				found = append(found, literalCredential{data.Keys("data", key), "something in " + diag.Value(key), "move it to a Secret"})
			}
		}
	}
	for path, container := range kube.Containers(object) {
		for i, variable := range data.Get[[]any](container, "env") {
			if name := data.Get[string](variable, "name"); credential.Likely(name, data.Get[string](variable, "value")) {
				found = append(found, literalCredential{
					path.Key("env").Index(i).Key("value"), "the variable " + diag.Value(name), "take it from a Secret with " + reference,
				})
			}
		}
		var words []string
		for _, list := range []string{"command", "args"} {
			previous := ""
			for i, item := range data.Get[[]any](container, list) {
				words = append(words, data.Get[string](item))
				password := credential.PasswordAt(nil, words, strings.TrimSpace)
				if flag, value := credential.FlagAndValue(previous, data.Get[string](item)); credential.Likely(flag, value) || credential.Likely("password", password) {
					subject := "an argument"
					if flag != "" {
						subject = "the value of " + flag
					}
					found = append(found, literalCredential{
						path.Key(list).Index(i), subject, "write $(NAME) in its place, and set the variable NAME to " + reference,
					})
				}
				previous = data.Get[string](item)
			}
		}
	}
	return found
}

// credentialsInFields judges every string, since nothing says which fields of a custom resource take credentials.
func credentialsInFields(resource kube.Object) (found []literalCredential) {
	tree.FromData(resource).Walk(nil, func(path data.Path, node *tree.Node) bool {
		if text, isText := node.Value.(string); isText && credential.Parts(credential.NameAt(resource, path), text, credential.Likely) != nil {
			found = append(found, literalCredential{path, "something in " + path.String(), "have the resource refer to a Secret"})
		}
		return true
	})
	return found
}

// refusedLiterals returns a problem for each of an object's likely credentials, if they may not be written.
func (e *evaluation) refusedLiterals(object tracedObject) (problems []diag.Problem) {
	if !e.refusesSecrets(object) {
		return nil
	}
	for _, literal := range object.credentials() {
		waiver := check.WaiverPath(diag.SecretInOutput, diag.Subject{Addon: object.Addon, Object: object.ID.String()})
		problems = append(problems, diag.Problem{
			Severity: diag.Error, Code: diag.SecretInOutput, Path: literal.path,
			Message: literal.subject + " looks like a credential, and would be written to the output directory",
			Hint:    fmt.Sprintf("%s; if it is no credential, give the reason under %s", literal.remedy, waiver),
		})
	}
	return problems
}
