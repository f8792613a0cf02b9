// Package output turns objects into bytes, and bytes into the files of an export directory.
package output

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// Separator is the line between two documents of a stream.
const Separator = "---\n"

// YAML encodes an object as one document, with sorted keys and no separator.
// Every string reads back unchanged under YAML 1.1 and 1.2.
func YAML(object kube.Object) ([]byte, error) {
	document, err := encode(object)
	if err != nil {
		return nil, encodingError(object, err)
	}
	return document, nil
}

func encodingError(object kube.Object, err error) error {
	return fmt.Errorf("encoding %s: %w", kube.Identify(object), err)
}

func encode(value any) ([]byte, error) {
	var document bytes.Buffer
	encoder := yaml.NewEncoder(&document)
	encoder.SetIndent(2)
	encoder.CompactSeqIndent()
	err := errors.Join(encoder.Encode(new(node(value))), encoder.Close())
	return document.Bytes(), err
}

// AppendStream appends documents, with separators between them.
func AppendStream(text []byte, documents []Document) []byte {
	for i, document := range documents {
		if i > 0 {
			text = append(text, Separator...)
		}
		text = document.AppendTo(text)
	}
	return text
}

// node chooses each scalar's style itself, because the library quotes only
// what its own reader would mistake.
func node(value any) yaml.Node {
	switch value := value.(type) {
	case data.Map:
		content := make([]yaml.Node, 0, 2*len(value))
		for _, key := range data.SortedKeys(value) {
			content = append(content, text(key), node(value[key]))
		}
		return collection(yaml.MappingNode, content)
	case []any:
		content := make([]yaml.Node, len(value))
		for i, item := range value {
			content[i] = node(item)
		}
		return collection(yaml.SequenceNode, content)
	case string:
		return text(value)
	case float64:
		// With an exponent, some YAML 1.1 readers would see a string.
		return yaml.Node{Kind: yaml.ScalarNode, Value: strconv.FormatFloat(value, 'f', -1, 64)}
	case nil:
		return yaml.Node{Kind: yaml.ScalarNode, Value: "null"}
	}
	return yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(value)}
}

func collection(kind yaml.Kind, content []yaml.Node) yaml.Node {
	pointers := make([]*yaml.Node, len(content))
	for i := range content {
		pointers[i] = &content[i]
	}
	return yaml.Node{Kind: kind, Content: pointers}
}

func text(value string) yaml.Node {
	scalar := yaml.Node{Kind: yaml.ScalarNode, Value: value}
	if looksTyped(value) || isFragile(value) {
		scalar.Style = yaml.DoubleQuotedStyle
	}
	return scalar
}

// looksTyped reports whether some reader might take the unquoted text for a
// null, boolean, number, date or special key.
func looksTyped(value string) bool {
	if len(value) <= len("false") {
		switch strings.ToLower(value) {
		case "", "~", "null", "true", "false", "y", "n", "yes", "no", "on", "off", "=", "<<", ".nan", ".inf", "+.inf", "-.inf":
			return true
		}
	}
	const numberOrDate = "0123456789_+-.: \tabcdefABCDEFoOxXtTZ,"
	unsigned := strings.TrimLeft(value, "+-")
	return unsigned != "" && strings.IndexByte("0123456789._", unsigned[0]) >= 0 && strings.Trim(unsigned, numberOrDate) == ""
}

// isFragile reports whether the text survives only with escapes. YAML 1.1 and
// 1.2 disagree on what breaks a line, readers refuse a block that starts with
// a tab, and editors trim the blank lines that end a file.
func isFragile(value string) bool {
	if strings.ContainsFunc(value, func(r rune) bool { return r > unicode.MaxASCII && !unicode.IsGraphic(r) }) {
		return true
	}
	return strings.Contains(value, "\n") && (unicode.IsSpace(rune(value[0])) || strings.HasSuffix(value, "\n\n"))
}
