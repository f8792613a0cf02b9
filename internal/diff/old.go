package diff

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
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
	err     error
	// isOther is set, with err, for what is no manifest.
	isOther bool
}

// oldObjects reads a cluster's files. It parses no text that equals a new
// object's encoding, nor text that it has met in other clusters.
func (c *Comparison) oldObjects(files []*diag.Source, current []Object) ([]oldObject, error) {
	bySize := make(map[int][]*Object, len(current))
	for i, object := range current {
		bySize[len(object.YAML)] = append(bySize[len(object.YAML)], &current[i])
	}
	isExport := slices.ContainsFunc(files, func(f *diag.Source) bool { return output.HasHeader(f.Text) })
	objects := make([]oldObject, 0, len(current))
	for _, f := range files {
		origin, isForeign := c.origin(f, isExport, current)
		for _, part := range manifest.Split(f.Text) {
			text := bytes.TrimPrefix(f.Text[part.Start:part.End], []byte(output.Header))
			candidates := bySize[len(text)]
			if i := slices.IndexFunc(candidates, func(o *Object) bool { return bytes.Equal(o.YAML, text) }); i >= 0 {
				origin.id, origin.content, origin.key = candidates[i].ID, candidates[i].Content, ""
				objects = append(objects, origin)
				continue
			}
			part.Start = part.End - len(text)
			parsed := c.parse(f, part)
			if parsed.err != nil {
				// What is remembered may be placed in another cluster's file.
				if parsed = read(f, part); !isForeign || !parsed.isOther {
					return nil, parsed.err
				}
			}
			for i, content := range parsed.objects {
				origin.id, origin.content, origin.key = kube.Identify(content), content, parsed.digest+strconv.Itoa(i)
				objects = append(objects, origin)
				// Helm renders such a hook, and does not install it.
				if _, isHook := kube.LifecycleHook(content); isHook && !isExport {
					objects[len(objects)-1].isKept = true
				}
			}
		}
	}
	return objects, nil
}

// origin returns what a file's objects have in common, and whether it is the
// user's own in an export directory, which an export would leave alone.
func (c *Comparison) origin(f *diag.Source, isExport bool, current []Object) (origin oldObject, isForeign bool) {
	origin.file = f.Name
	if isExport {
		addon := output.AddonOf(filepath.Base(f.Name))
		isForeign = !output.HasHeader(f.Text) && !slices.ContainsFunc(current, func(o Object) bool { return o.Addon == addon })
		if !isForeign && filepath.Ext(f.Name) == output.Extension {
			origin.addon = addon
		}
		origin.isKept = isForeign || len(c.options.Addons) > 0 && !slices.Contains(c.options.Addons, origin.addon)
	}
	return origin, isForeign
}

// parse remembers a text's objects only from its second sighting. Most texts
// are one cluster's alone, and their objects would only burden the collector.
func (c *Comparison) parse(f *diag.Source, part diag.Range) document {
	digest := sha256.Sum256(f.Text[part.Start:part.End])
	parse := func() document {
		parsed := read(f, part)
		parsed.digest = string(digest[:])
		return parsed
	}
	if seen := c.sightings.Get(digest[:], func() *atomic.Bool { return new(atomic.Bool) }); !seen.Swap(true) {
		return parse()
	}
	return c.documents.Get(digest[:], parse)
}

func read(f *diag.Source, part diag.Range) (parsed document) {
	found := manifest.ReadPart(f, part)
	refuse := func(span diag.Span, why string) document {
		return document{isOther: found.IsOther, err: fmt.Errorf("%s:%d: %s", f.Name, f.LineOf(span.Start), why)}
	}
	for _, why := range found.Diagnostics {
		if why.Severity == diag.Error {
			return refuse(why.Span, strings.TrimSuffix(why.Message+"; "+why.Hint, "; "))
		}
	}
	for _, object := range found.Objects {
		data.DropNulls(object.Data)
		if kube.Identify(object.Data).Name != "" {
			parsed.objects = append(parsed.objects, object.Data)
		} else if data.Get[string](object.Data, "metadata", "generateName") == "" { // else it is made anew each time
			span, _ := object.Origin.Locate(nil, false)
			return refuse(span, "this object has no metadata.name")
		}
	}
	return parsed
}
