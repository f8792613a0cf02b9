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

// imageFor returns the image of a container, which may state one itself.
func (r *renderer) imageFor(container, stated string) (image kube.Image, known bool) {
	setting := data.Get[data.Map](r.settings, "images", container)
	if image, known = r.images[container]; stated != "" {
		image, known = imageWith(kube.ParseImage(stated), setting), true
	}
	if _, digest := r.digestOf(image); digest != "" && setting["digest"] == nil {
		image = pinned(image, digest) // in place of the addon's own
	}
	return image, known
}

// pinned spells out the tag latest, which would otherwise be lost beside a digest.
func pinned(image kube.Image, digest string) kube.Image {
	return kube.Image{Repository: image.Repository, Tag: cmp.Or(image.Tag, "latest"), Digest: digest}
}

// digestOf returns the entry of cluster.imageDigests for an image, if it has one.
func (c Cluster) digestOf(image kube.Image) (key, digest string) {
	digests := data.Get[data.Map](c.Facts, "imageDigests")
	if len(digests) == 0 || image.Tag == "" && image.Digest != "" {
		return "", ""
	}
	full := qualified(image.Repository)
	onHub := strings.TrimPrefix(full, "docker.io/")
	for _, name := range []string{image.Repository, full, onHub, strings.TrimPrefix(onHub, "library/")} {
		if key = name + ":" + cmp.Or(image.Tag, "latest"); digests[key] != nil && qualified(name) == full {
			return key, data.Get[string](digests, key)
		}
	}
	return "", ""
}

// mirrorOf returns the key of cluster.registryMirrors that is the longest prefix of
// whole path segments of a repository, and the repository there. Without one, it stays.
func (c Cluster) mirrorOf(repository string) (key, mirrored string) {
	mirrors := data.Get[data.Map](c.Facts, "registryMirrors")
	// A prefix may be written as the image is, or as a container runtime completes it.
	for _, name := range []string{repository, qualified(repository)} {
		for prefix := range mirrors {
			if isPrefix(prefix, name) && len(prefix) > len(key) {
				key = prefix
			}
		}
		if key != "" {
			return key, strings.TrimSuffix(data.Get[string](mirrors, key), "/") + name[len(strings.TrimSuffix(key, "/")):]
		}
	}
	return "", repository
}

func isPrefix(prefix, repository string) bool {
	return strings.HasPrefix(repository+"/", strings.TrimSuffix(prefix, "/")+"/")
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

// A Pull is an image that a cluster's pods use, before and after mirroring.
type Pull struct{ Source, Image kube.Image }

func (c Cluster) pullOf(written kube.Image) Pull {
	pull := Pull{Source: written}
	if _, digest := c.digestOf(written); digest != "" && written.Digest == "" {
		pull.Source = pinned(written, digest)
	}
	pull.Image = pull.Source
	_, pull.Image.Repository = c.mirrorOf(written.Repository)
	return pull
}

// Pulls returns the images of the object's pods and, if it is a chart's, the others that it names.
func (o *Object) Pulls() []Pull { return o.pulls }

// applyClusterSettings runs last, to reach the containers of patches and extra objects too.
func (o *Object) applyClusterSettings(cluster Cluster) {
	for path, reference := range kube.Images(o.Data) {
		written := kube.ParseImage(reference)
		pull := cluster.pullOf(written)
		if pull.Image != written {
			o.set(path, pull.Image.String())
		}
		o.pulls = append(o.pulls, pull)
	}
	if cluster.Written.Get("cluster", "imagePullPolicy") == nil {
		return
	}
	for path, container := range kube.Containers(o.Data) {
		if container["imagePullPolicy"] == nil {
			o.set(path.Key("imagePullPolicy"), cluster.Facts["imagePullPolicy"])
		}
	}
}
