package render

import (
	"cmp"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// imageWith returns i as the user's `images` entry changes it.
func imageWith(i kube.Image, setting data.Map) kube.Image {
	tag := cmp.Or(data.Get[string](setting, "tag"), i.Tag)
	if tag != i.Tag {
		i.Digest = "" // it pins the old tag's content
	}
	return kube.Image{
		Repository: cmp.Or(data.Get[string](setting, "repository"), i.Repository), Tag: tag,
		Digest: cmp.Or(data.Get[string](setting, "digest"), i.Digest),
	}
}

// mirrored replaces the longest prefix of whole path segments that has a mirror.
func mirrored(reference string, mirrors data.Map) string {
	img := kube.ParseImage(reference)
	// A prefix may be written as the image is, or as a container runtime completes it.
	for _, name := range []string{img.Repository, qualified(img.Repository)} {
		var longest string
		for prefix := range mirrors {
			if strings.HasPrefix(name+"/", strings.TrimSuffix(prefix, "/")+"/") && len(prefix) > len(longest) {
				longest = prefix
			}
		}
		if longest != "" {
			img.Repository = strings.TrimSuffix(data.Get[string](mirrors, longest), "/") + name[len(strings.TrimSuffix(longest, "/")):]
			return img.String()
		}
	}
	return reference
}

func qualified(repository string) string {
	host, _, hasPath := strings.Cut(repository, "/")
	switch {
	case !hasPath:
		return "docker.io/library/" + repository
	case !strings.ContainsAny(host, ".:") && host != "localhost":
		return "docker.io/" + repository
	}
	return repository
}

// applyClusterSettings runs last, to reach the containers of patches and extra objects too.
func (o *Object) applyClusterSettings(cluster Cluster) {
	mirrors := data.Get[data.Map](cluster.Facts, "registryMirrors")
	policyIsSet := cluster.Written.Get("cluster", "imagePullPolicy") != nil
	if len(mirrors) == 0 && !policyIsSet {
		return
	}
	for path, container := range kube.Containers(o.Data) {
		if reference := data.Get[string](container, "image"); reference != "" {
			if moved := mirrored(reference, mirrors); moved != reference {
				o.Data = data.With(o.Data, path.Key("image"), moved).(data.Map)
			}
		}
		if container["imagePullPolicy"] == nil && policyIsSet {
			o.Data = data.With(o.Data, path.Key("imagePullPolicy"), cluster.Facts["imagePullPolicy"]).(data.Map)
		}
	}
}
