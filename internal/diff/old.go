package diff

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"sync/atomic"

	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/output"
)

// An oldObject is an object of the baseline.
type oldObject struct {
	id      kube.ID
	content kube.Object
	// key is the same wherever the same text occurs. It is empty if that text is the new object's too.
	key   string
	addon string
	// isKept is set if the object stays when the new ones lack it.
	isKept bool
	file   string
}

// A document is a parsed part of a file.
type document struct {
	objects []kube.Object
	digest  string
	err     *parseError
}

// oldObjects reads a cluster's files. It parses no text that equals a new
// object's encoding, nor text that it has met in other clusters.
func (c *Comparison) oldObjects(files []file, current []Object) ([]oldObject, error) {
	bySize := make(map[int][]*Object, len(current))
	for i, object := range current {
		bySize[len(object.YAML)] = append(bySize[len(object.YAML)], &current[i])
	}
	isExport := slices.ContainsFunc(files, func(f file) bool { return output.HasHeader(f.text) })
	objects := make([]oldObject, 0, len(current))
	for _, f := range files {
		origin, isForeign := c.origin(f, isExport, current)
		for start, end := 0, 0; start < len(f.text); start = end + len(output.Separator) {
			end = documentEnd(f.text, start)
			text := bytes.TrimPrefix(f.text[start:end], []byte(output.Header))
			candidates := bySize[len(text)]
			if i := slices.IndexFunc(candidates, func(o *Object) bool { return bytes.Equal(o.YAML, text) }); i >= 0 {
				origin.id, origin.content, origin.key = candidates[i].ID, candidates[i].Content, ""
				objects = append(objects, origin)
				continue
			}
			parsed := c.parse(text)
			if err := parsed.err; err != nil && (!isForeign || !err.isOtherData) {
				return nil, fmt.Errorf("%s:%d: %w", f.name, 1+bytes.Count(f.text[:end-len(text)], []byte("\n"))+err.line, err)
			}
			for i, content := range parsed.objects {
				origin.id, origin.content, origin.key = kube.Identify(content), content, parsed.digest+strconv.Itoa(i)
				objects = append(objects, origin)
			}
		}
	}
	return objects, nil
}

// origin returns what a file's objects have in common, and whether it is the
// user's own in an export directory, which an export would leave alone.
func (c *Comparison) origin(f file, isExport bool, current []Object) (origin oldObject, isForeign bool) {
	origin.file = f.name
	if isExport {
		addon := output.AddonOf(filepath.Base(f.name))
		isForeign = !output.HasHeader(f.text) && !slices.ContainsFunc(current, func(o Object) bool { return o.Addon == addon })
		if !isForeign && filepath.Ext(f.name) == output.Extension {
			origin.addon = addon
		}
		origin.isKept = isForeign || len(c.options.Addons) > 0 && !slices.Contains(c.options.Addons, origin.addon)
	}
	return origin, isForeign
}

// documentEnd finds the next separator as addgen, Helm and kubectl write it. The parser finds any others.
func documentEnd(text []byte, start int) int {
	if length := bytes.Index(text[start:], []byte("\n"+output.Separator)); length >= 0 {
		return start + length + 1
	}
	return len(text)
}

// parse remembers a text's objects only from its second sighting. Most texts
// are one cluster's alone, and their objects would only burden the collector.
func (c *Comparison) parse(text []byte) document {
	digest := sha256.Sum256(text)
	read := func() document {
		objects, err := parse(text)
		return document{objects, string(digest[:]), err}
	}
	if seen := c.sightings.Get(digest[:], func() *atomic.Bool { return new(atomic.Bool) }); !seen.Swap(true) {
		return read()
	}
	return c.documents.Get(digest[:], read)
}
