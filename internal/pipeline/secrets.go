package pipeline

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/instance"
	"addgen.dev/addgen/internal/schema"
)

type resolver = func(schema.Reference) (string, error)

// resolverFor returns nil unless the addon's secrets are to be read.
func (p *Pipeline) resolverFor(addon string) resolver {
	if p.options.Secrets != ResolveSecrets || !p.wants(addon) {
		return nil
	}
	return resolve
}

func resolve(reference schema.Reference) (string, error) {
	if reference.Env != "" {
		if secret := os.Getenv(reference.Env); secret != "" {
			return secret, nil
		}
		return "", fmt.Errorf("the environment variable %s is not set, or is empty", reference.Env)
	}
	path := reference.File
	if !filepath.IsAbs(path) && reference.From != nil && reference.From.Path != "" {
		path = filepath.Join(filepath.Dir(reference.From.Name), path)
	}
	raw, err := instance.ReadFile(path)
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		// A key pasted where its path belongs must not be echoed.
		if strings.Contains(path, "\n") {
			path = "the file"
		}
		return "", fmt.Errorf("%s: %w", path, cause.Err)
	} else if err != nil {
		return "", err
	}
	// Editors end a file with a line break, which is no part of a one-line secret.
	secret := strings.ReplaceAll(string(diag.NewSource(path, raw).Text), "\r\n", "\n")
	if line := strings.TrimRight(secret, "\n"); !strings.Contains(line, "\n") {
		secret = line
	}
	if secret == "" {
		return "", fmt.Errorf("%s is empty", path)
	}
	if !utf8.ValidString(secret) {
		return "", fmt.Errorf("%s is not UTF-8 text; a key must be in PEM form", path)
	}
	return secret, nil
}

// isAboutPlaceholder reports whether a problem is with a Secret's value whose reference was not followed.
func isAboutPlaceholder(object *Object, problem diag.Problem) bool {
	if !object.ID.IsSecret() || len(problem.Path) != 2 || problem.Path[0].Key == "metadata" {
		return false
	}
	key := problem.Path[1].Key
	written := data.Get[string](object.Data, "data", key)
	decoded, _ := base64.StdEncoding.DecodeString(written) // a parameter may be meant to hold base64 itself
	return strings.Contains(written+string(decoded)+data.Get[string](object.Data, "stringData", key), schema.Unresolved)
}

// refuseCredentials reports each place that would put a credential into the output.
func (e *evaluation) refuseCredentials(products []product) {
	var refused []data.Path
	for _, product := range products {
		holdsData := len(data.Get[data.Map](product.Data, "data"))+len(data.Get[data.Map](product.Data, "stringData")) > 0
		if !product.ID.IsSecret() || !holdsData || !e.pipeline.wants(product.Addon) {
			continue
		}
		path, hint := e.credentialIn(product)
		if path != nil && !slices.ContainsFunc(refused, path.Overlaps) {
			refused = append(refused, path)
			e.place(diag.Problem{
				Severity: diag.Error, Code: diag.SecretInOutput, Path: path, OnKey: true, Unwaivable: true,
				Message: fmt.Sprintf("%s would put a credential into the output directory", product.ID),
				Hint:    hint + "; or pass --write-secrets, if the directory is never committed in the clear",
			})
		}
	}
}

// credentialIn returns the place that fills a Secret, or nil for a Secret of an
// addon that marks its secret parameters and was given none.
func (e *evaluation) credentialIn(secret product) (path data.Path, hint string) {
	hint = "create the Secret outside addgen and refer to it by name, as with existingSecret"
	if secret.run == nil {
		return secret.rendered.Source(), hint
	}
	if credentials := secret.run.checker.Credentials; len(credentials) > 0 {
		return credentials[0], "create the Secret outside addgen and set existingSecret"
	}
	patch := secret.rendered.PatchSource()
	if patch != nil && (e.root.Has(patch.Key("data")) || e.root.Has(patch.Key("stringData"))) {
		return patch, hint
	}
	if secret.run.addon.Params.HoldsSecret() {
		return nil, ""
	}
	return secret.rendered.Source(), hint
}
