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
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/layer"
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

// resolveUnlessRefused follows an addon's references after all, if no Secret of it will stop the
// export. Otherwise a checksum of the placeholder would be written. A refusal needs no credentials at hand.
func (e *evaluation) resolveUnlessRefused(run *addonRun) {
	if e.pipeline.options.Secrets != RefuseSecrets || !e.pipeline.wants(run.name) || len(run.checker.Credentials) == 0 ||
		slices.ContainsFunc(run.objects, func(p tracedObject) bool { return len(secretData(p.rendered.Data)) > 0 }) {
		return
	}
	run.load(e)
	run.check(e, resolve)
	run.render(e)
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
	raw, err := layer.ReadFile(path)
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
	return kube.HasUnknownKeys(object.Data) || strings.Contains(written+string(decoded)+data.Get[string](object.Data, "stringData", key), schema.Unresolved)
}
