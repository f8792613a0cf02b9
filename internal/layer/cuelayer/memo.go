package cuelayer

import (
	"slices"
	"sync"

	"addgen.dev/addgen/internal/data"
)

// A memo remembers results by the questions that led to them and their answers.
type memo[T any] struct {
	mutex     sync.Mutex
	sequences []*sequence[T]
}

// A sequence holds the results of the evaluations that asked the same questions.
type sequence[T any] struct {
	asked   []question
	results map[string]T
}

// A fleet can vary without end, so a memo starts afresh at these sizes.
const mostSequences, mostResults = 16, 256

func (m *memo[T]) get(v view, evaluate func(*questions) T) T {
	m.mutex.Lock()
	sequences := m.sequences
	m.mutex.Unlock()
	for _, t := range slices.Backward(sequences) {
		var answers []byte
		for _, q := range t.asked {
			answers = data.AppendKey(answers, v.answer(q))
		}
		m.mutex.Lock()
		result, known := t.results[string(answers)]
		m.mutex.Unlock()
		if known {
			return result
		}
	}
	q := &questions{view: v}
	result := evaluate(q)
	m.put(q, result)
	return result
}

func (m *memo[T]) put(q *questions, result T) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	i := slices.IndexFunc(m.sequences, func(t *sequence[T]) bool {
		return slices.EqualFunc(t.asked, q.asked, func(a, b question) bool { return a.kind == b.kind && slices.Equal(a.path, b.path) })
	})
	if i < 0 {
		if len(m.sequences) == mostSequences {
			m.sequences = nil
		}
		i = len(m.sequences)
		m.sequences = append(m.sequences, &sequence[T]{q.asked, map[string]T{}})
	}
	if len(m.sequences[i].results) == mostResults {
		clear(m.sequences[i].results)
	}
	m.sequences[i].results[string(q.answers)] = result
}
