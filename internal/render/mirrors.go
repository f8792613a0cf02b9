package render

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// CheckImages reports the keys of cluster.registryMirrors and cluster.imageDigests that just miss an
// image. One that is far from all is no mistake, since a fleet's clusters share these maps.
func (c Cluster) CheckImages(pulls []Pull) (problems []diag.Problem) {
	for _, key := range data.SortedKeys(data.Get[data.Map](c.Facts, "registryMirrors")) {
		if meant, image := c.prefixMeantBy(key, pulls); meant != "" {
			problem := nearMiss("registryMirrors", key, fmt.Sprintf("%s is not pulled from this mirror", image))
			problem.Suggest(meant)
			problems = append(problems, problem)
		}
	}
	pinned := data.SortedKeys(data.Get[data.Map](c.Facts, "imageDigests"))
	for _, pull := range pulls {
		if problem, wrong := c.checkPin(pull, pinned); wrong && !slices.ContainsFunc(problems, func(p diag.Problem) bool { return slices.Equal(p.Path, problem.Path) }) {
			problems = append(problems, problem)
		}
	}
	return problems
}

func nearMiss(fact, key, consequence string) diag.Problem {
	return diag.Problem{
		Severity: diag.Warning, Code: diag.RiskySetting, Path: data.Keys("cluster", fact, key), OnKey: true,
		Message: fmt.Sprintf("%s matches no image, so %s", diag.Value(key), consequence),
	}
}

// publicRegistries are never taken for slips, though some are a letter apart.
var publicRegistries = strings.Fields(`docker.io gcr.io ghcr.io nvcr.io icr.io quay.io registry.k8s.io k8s.gcr.io
	us.gcr.io eu.gcr.io asia.gcr.io public.ecr.aws mcr.microsoft.com cgr.dev`)

// prefixMeantBy returns the prefix, and its repository, that a key of the mirrors nearly is, unless it matches one.
func (c Cluster) prefixMeantBy(key string, pulls []Pull) (meant, repository string) {
	key = strings.TrimSuffix(key, "/")
	host, _, _ := strings.Cut(key, "/")
	depth := strings.Count(key, "/") + 1
	for _, pull := range pulls {
		name := qualified(pull.Source.Repository)
		if isPrefix(key, name) || isPrefix(key, pull.Source.Repository) {
			return "", ""
		}
		segments := strings.Split(name, "/")
		used, _ := c.mirrorOf(pull.Source.Repository)
		isServed := used != "" && strings.Count(strings.TrimSuffix(used, "/"), "/")+1 >= depth
		if meant != "" || isServed || host != segments[0] && slices.Contains(publicRegistries, host) {
			continue
		}
		prefix := strings.Join(segments[:min(depth, len(segments))], "/")
		isHubAlias := strings.HasSuffix(host, ".docker.io") && prefix == "docker.io"+key[len(host):]
		if isHubAlias || strings.HasPrefix(prefix, key) || isSlipOf(key, prefix) {
			meant, repository = prefix, pull.Source.Repository
		}
	}
	return meant, repository
}

// isSlipOf also judges each segment alone, so that a long host does not make two short names seem alike.
func isSlipOf(typed, name string) bool {
	return diag.Misspelled(typed, []string{name}) != "" && slices.EqualFunc(strings.Split(typed, "/"), strings.Split(name, "/"), func(a, b string) bool {
		return diag.Misspelled(a, []string{b}) != ""
	})
}

// checkPin finds an entry of the digests that is meant for an image, and does not pin it.
func (c Cluster) checkPin(pull Pull, keys []string) (diag.Problem, bool) {
	source := kube.Image{Repository: pull.Source.Repository, Tag: cmp.Or(pull.Source.Tag, "latest")}
	if key, digest := c.digestOf(pull.Source); key != "" || pull.Source.Digest != "" {
		return diag.Problem{
			Severity: diag.Warning, Code: diag.RiskySetting, Path: data.Keys("cluster", "imageDigests", key),
			Message: fmt.Sprintf("a setting, patch or extra object gives %s another digest, and keeps it", source),
			Hint:    "write the digest in one place",
		}, key != "" && digest != pull.Source.Digest
	}
	for _, key := range keys {
		typed := kube.ParseImage(key)
		if strings.TrimPrefix(typed.Tag, "v") == strings.TrimPrefix(source.Tag, "v") &&
			(typed.Repository == pull.Image.Repository || isSlipOf(qualified(typed.Repository), qualified(source.Repository))) {
			problem := nearMiss("imageDigests", key, source.String()+" is not pinned")
			problem.Suggest(source.String())
			return problem, true
		}
	}
	return diag.Problem{}, false
}
