package diff

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"

	yaml "go.yaml.in/yaml/v2"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

const maxDepth = 200

// A parseError holds none of the text, any part of which may be a Secret's data.
type parseError struct {
	// line counts from 0 at the start of the text that was parsed.
	line    int
	message string
	// isOtherData is set for valid YAML that is no manifest.
	isOtherData bool
}

func (e *parseError) Error() string { return e.message }

// parse reads the objects in YAML or JSON documents, and in the Lists among them.
func parse(text []byte) ([]kube.Object, *parseError) {
	documents, isJSON := decodeJSON(text)
	if !isJSON {
		var err *parseError
		if documents, err = decodeYAML(text); err != nil {
			return nil, err
		}
	}
	var objects []kube.Object
	for _, document := range documents {
		value, err := plain(document, 0)
		if err != nil {
			return nil, &parseError{message: err.Error()}
		}
		if objects, err = appendObjects(objects, value); err != nil {
			return nil, &parseError{message: err.Error(), isOtherData: true}
		}
	}
	return objects, nil
}

// decodeJSON reads one JSON value after another, which is not YAML.
func decodeJSON(text []byte) (documents []any, ok bool) {
	for decoder := json.NewDecoder(bytes.NewReader(text)); ; {
		var raw json.RawMessage
		var document any
		if err := decoder.Decode(&raw); err != nil || kjson.Unmarshal(raw, &document) != nil {
			return documents, errors.Is(err, io.EOF)
		}
		documents = append(documents, document)
	}
}

// decodeYAML uses kubectl's own reader, without its costly detour through JSON.
func decodeYAML(text []byte) ([]any, *parseError) {
	var documents []any
	for decoder := yaml.NewDecoder(bytes.NewReader(text)); ; {
		var document any
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return documents, nil
		} else if err != nil {
			return nil, syntaxError(err, text)
		}
		documents = append(documents, document)
	}
}

// syntaxError keeps the library's message only where that is fixed text.
func syntaxError(err error, text []byte) *parseError {
	const invalid = "not valid YAML or JSON"
	if strings.Contains(err.Error(), "max depth") {
		return &parseError{message: errTooDeep().Error()}
	}
	if line, cause := likelyCause(text); cause != "" {
		return &parseError{line: line, message: invalid + ": " + cause}
	}
	message := strings.TrimPrefix(err.Error(), "yaml: ")
	place, problem, _ := strings.Cut(message, ": ")
	if line, notNumber := strconv.Atoi(strings.TrimPrefix(place, "line ")); notNumber == nil {
		return &parseError{line: line - 1, message: invalid + ": " + problem}
	}
	switch {
	case strings.HasPrefix(message, "unknown anchor"):
		return &parseError{message: invalid + ": an alias in this document has no anchor; quote values that start with *"}
	case strings.HasPrefix(message, "invalid map key"):
		return &parseError{message: invalid + ": a key in this document is a map or list; render templates first"}
	case strings.Contains(message, "UTF-8"), strings.HasPrefix(message, "control characters"):
		return &parseError{message: invalid + ": this document is not UTF-8 text"}
	case strings.HasPrefix(message, "document contains excessive aliasing"):
		return &parseError{message: "this document's aliases expand too far"}
	}
	return &parseError{message: invalid}
}

// likelyCause finds, in a text that does not parse, a line that the library would misjudge.
func likelyCause(text []byte) (line int, cause string) {
	for content := range bytes.Lines(text) {
		trimmed := bytes.TrimLeft(content, " \t")
		if bytes.HasPrefix(trimmed, []byte("//")) && (line == 0 || bytes.HasPrefix(text, []byte("{"))) {
			return line, "JSON has no comments"
		}
		_, afterKey, _ := bytes.Cut(content, []byte(":"))
		for _, part := range [][]byte{content, afterKey} {
			if message, hint, found := diag.Pasted(part); found {
				return line, message + "; " + hint
			}
		}
		line++
	}
	return 0, ""
}

func errTooDeep() error {
	return fmt.Errorf("this document is nested more than %d levels deep", maxDepth)
}

// plain converts what the readers return to a plain value. It drops null fields, as the server does.
func plain(value any, depth int) (_ any, err error) {
	if depth > maxDepth {
		return nil, errTooDeep()
	}
	switch value := value.(type) {
	case map[any]any:
		return plainMap(value, depth)
	case data.Map:
		return plainMap(value, depth)
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			if items[i], err = plain(item, depth+1); err != nil {
				return nil, err
			}
		}
		return items, nil
	case int:
		return int64(value), nil
	case uint64:
		return float64(value), nil
	case float64:
		if math.IsNaN(value) || math.IsInf(value, 0) {
			return nil, errors.New("this document has a number that JSON cannot hold")
		}
		return value, nil
	case nil, bool, int64, string:
		return value, nil
	}
	return fmt.Sprint(value), nil
}

func plainMap[K comparable](fields map[K]any, depth int) (_ any, err error) {
	converted := make(data.Map, len(fields))
	for key, value := range fields {
		name, isText := any(key).(string)
		if !isText {
			name = fmt.Sprint(key)
		}
		if value != nil {
			if converted[name], err = plain(value, depth+1); err != nil {
				return nil, err
			}
		}
	}
	return converted, nil
}

func appendObjects(objects []kube.Object, document any) (_ []kube.Object, err error) {
	if list, isArray := document.([]any); isArray {
		document = data.Map{"kind": "List", "items": list}
	}
	object, isMap := document.(kube.Object)
	id := kube.Identify(object)
	itemKind, isList := strings.CutSuffix(id.Kind, "List")
	switch {
	case document == nil, isMap && len(object) == 0, id.Group == "kustomize.config.k8s.io":
		return objects, nil
	case isList && id.Name == "":
		for _, item := range data.Get[[]any](object, "items") {
			if fields, isMap := item.(data.Map); isMap && itemKind != "" { // the API states the items' kind only once
				item = data.Merge(data.Map{"apiVersion": object["apiVersion"], "kind": itemKind}, fields)
			}
			if objects, err = appendObjects(objects, item); err != nil {
				return nil, err
			}
		}
		return objects, nil
	case id.Kind == "" || data.Get[string](object, "apiVersion") == "":
		return nil, errors.New("this document is not a Kubernetes object: it needs apiVersion and kind")
	case id.Name == "" && data.Get[string](object, "metadata", "generateName") != "":
		return objects, nil // made anew each time, so there is nothing to update
	case id.Name == "":
		return nil, errors.New("an object in this document has no metadata.name")
	}
	return append(objects, object), nil
}
