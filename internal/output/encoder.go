package output

import (
	"bytes"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/memo"
)

// An Encoder gives the same bytes as [YAML]. The workloads of a fleet mostly
// differ in one container, so it encodes each distinct container once, and the
// rest of a workload once. It is safe for concurrent use, and its zero value is ready.
type Encoder struct{ pieces memo.Cache[piece] }

type piece struct {
	text []byte
	err  error
}

// gap stands for the containers in the rest of a workload, and is written as gapLine.
const gap, gapLine = "\x00", `containers: "\0"` + "\n"

// YAML encodes an object as one document.
func (e *Encoder) YAML(object kube.Object) ([]byte, error) {
	pod, hasPods := kube.PodTemplatePath(kube.Identify(object))
	path := pod.Key("spec", "containers")
	containers := data.Get[[]any](data.At(object, path))
	if !hasPods || len(containers) == 0 {
		return YAML(object)
	}
	rest := e.piece(data.With(object, path, gap))
	if rest.err != nil || bytes.Count(rest.text, []byte(gapLine)) != 1 {
		return YAML(object) // a user's text looks like the gap
	}
	before, after, _ := bytes.Cut(rest.text, []byte(gapLine))
	indent := before[bytes.LastIndexByte(before, '\n')+1:]

	items := make([][]byte, len(containers))
	size := len(rest.text)
	for i := range containers {
		item := e.piece(containers[i : i+1])
		if item.err != nil {
			return YAML(object) // for an error that names the object
		}
		items[i] = item.text
		size += len(item.text) + len(indent)*bytes.Count(item.text, []byte("\n"))
	}
	document := append(append(make([]byte, 0, size), before...), "containers:\n"...)
	for _, item := range items {
		document = appendIndented(document, item, indent)
	}
	return append(document, after...), nil
}

func appendIndented(document, text, indent []byte) []byte {
	for line := range bytes.Lines(text) {
		if len(line) > len("\n") {
			document = append(document, indent...)
		}
		document = append(document, line...)
	}
	return document
}

func (e *Encoder) piece(value any) piece {
	return e.pieces.Get(data.AppendKey(make([]byte, 0, 2048), value), func() piece {
		text, err := encode(value)
		return piece{text, err}
	})
}
