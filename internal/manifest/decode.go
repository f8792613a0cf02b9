package manifest

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strings"
	"unicode/utf8"

	yaml "go.yaml.in/yaml/v2"
	kjson "sigs.k8s.io/json"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/document"
)

// Split returns the ranges between a text's document markers. It goes by lines,
// as kubectl does, so that a mistake in one document leaves the others readable.
func Split(text []byte) []diag.Range {
	var ranges []diag.Range
	start, offset := 0, 0
	for line := range bytes.Lines(text) {
		// Files that were joined keep their byte-order marks.
		rest := bytes.TrimPrefix(line, []byte("\ufeff"))
		marker, after := string(rest[:min(len(rest), 3)]), rest[min(len(rest), 3):]
		end := offset + len(line)
		if (marker == "---" || marker == "...") && (len(after) == 0 || bytes.ContainsAny(after[:1], " \t\r\n#")) {
			ranges = append(ranges, diag.Range{Start: start, End: offset})
			start = end - len(bytes.TrimLeft(after, " \t\r\n"))
		} else if offset == start {
			if start = end - len(rest); bytes.HasPrefix(rest, []byte("%YAML ")) {
				start = end
			}
		}
		offset = end
	}
	return append(ranges, diag.Range{Start: start, End: len(text)})
}

// splitJSON returns the ranges of one JSON value after another, or nil if the text is something else.
func splitJSON(source *diag.Source, part diag.Range) (ranges []diag.Range) {
	text := source.Text[part.Start:part.End]
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		rest := bytes.TrimSpace(text[decoder.InputOffset():])
		var raw json.RawMessage
		if err := decoder.Decode(&raw); errors.Is(err, io.EOF) && utf8.Valid(text) {
			return ranges
		} else if err != nil && ranges != nil && bytes.HasPrefix(rest, []byte("{")) { // a stream that breaks off
			return append(ranges, diag.Range{Start: ranges[len(ranges)-1].End, End: part.End})
		} else if err != nil {
			return nil
		}
		end := part.Start + int(decoder.InputOffset())
		ranges = append(ranges, diag.Range{Start: end - len(raw), End: end})
	}
}

// decode reads a document with kubectl's own libraries, which give no positions.
func decode(text []byte, isJSON bool) (value any, repeatsKey, ok bool) {
	var err error
	if isJSON {
		var repeats []error
		repeats, err = kjson.UnmarshalStrict(text, &value, kjson.DisallowDuplicateFields)
		repeatsKey = repeats != nil
	} else if value, err = decodeYAML(text, true); errors.As(err, new(*yaml.TypeError)) {
		value, err = decodeYAML(text, false)
		repeatsKey = true
	}
	var c converter
	value = c.plain(value, 0)
	return value, repeatsKey, err == nil && !c.failed
}

func decodeYAML(text []byte, strict bool) (value any, err error) {
	stream := io.Reader(bytes.NewReader(text))
	if !bytes.HasSuffix(text, []byte("\n")) { // kubectl ends the last line, which may be a block of text's
		stream = io.MultiReader(stream, strings.NewReader("\n"))
	}
	decoder := yaml.NewDecoder(stream)
	decoder.SetStrict(strict)
	if err = decoder.Decode(&value); errors.Is(err, io.EOF) {
		return nil, nil
	} else if err == nil && !errors.Is(decoder.Decode(new(any)), io.EOF) {
		err = errors.New("more text follows the document")
	}
	return value, err
}

// A converter gives what kubectl's detour through JSON would, without its cost.
type converter struct {
	size   int // of the strings so far, which aliases can multiply
	failed bool
}

func (c *converter) plain(value any, depth int) any {
	if c.failed = c.failed || depth > document.MaxDepth || c.size > document.MaxManifestSize; c.failed {
		return nil
	}
	switch value := value.(type) {
	case map[any]any:
		fields := make(data.Map, len(value))
		for key, field := range value {
			name, isText := key.(string)
			if !isText {
				name = fmt.Sprint(key)
				_, isAmbiguous := value[name]
				c.failed = c.failed || key == nil || isAmbiguous
			}
			c.size += len(name)
			c.failed = c.failed || strings.HasPrefix(name, "\u00a0") // it was meant as indentation
			fields[name] = c.plain(field, depth+1)
		}
		return fields
	case data.Map:
		for key, field := range value {
			value[key] = c.plain(field, depth+1)
		}
	case []any:
		for i, item := range value {
			value[i] = c.plain(item, depth+1)
		}
	case string:
		if c.size += len(value); !utf8.ValidString(value) { // as !!binary can give
			return string([]rune(value))
		}
	case float64:
		c.failed = math.IsNaN(value) || math.IsInf(value, 0)
		return document.Number(value)
	case int, uint64:
		return document.Number(value)
	case nil, bool, int64:
	default:
		return fmt.Sprint(value)
	}
	return value
}
