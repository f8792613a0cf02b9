package cuelayer

import (
	"slices"
	"sync"

	"addgen.dev/addgen/internal/data"
)

// A memo remembers results by the questions that led to them and their answers. It is a
// tree, since an answer can be costly: a look-up asks only what the evaluation would ask too.
type memo[T any] struct {
	mutex sync.Mutex
	// steps has the first one under the zero turn.
	steps   map[turn[T]]*step[T]
	results int
}

// A step is what an evaluation does next: ask a question, or else return a result.
type step[T any] struct {
	asks   *question
	result T
}

// A turn is a step's question with one answer.
type turn[T any] struct {
	from   *step[T]
	answer string
}

// A fleet can vary without end, so a memo starts afresh at this size.
const mostResults = 256

func (m *memo[T]) get(v view, evaluate func(*questions) T) T {
	for at := m.after(turn[T]{}); at != nil; at = m.after(turn[T]{at, keyOfAnswer(v.answer(*at.asks))}) {
		if at.asks == nil {
			return at.result
		}
	}
	q := &questions{view: v}
	result := evaluate(q)
	m.put(q, result)
	return result
}

func keyOfAnswer(answer any) string { return string(data.AppendKey(nil, answer)) }

func (m *memo[T]) after(t turn[T]) *step[T] {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	return m.steps[t]
}

func (m *memo[T]) put(q *questions, result T) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.results++; m.steps == nil || m.results > mostResults {
		m.steps, m.results = map[turn[T]]*step[T]{}, 1
	}
	var last turn[T]
	for i, asked := range q.asked {
		at := m.steps[last]
		if at == nil || at.asks == nil || at.asks.kind != asked.kind || !slices.Equal(at.asks.path, asked.path) {
			at = &step[T]{asks: &q.asked[i]}
			m.steps[last] = at
		}
		last = turn[T]{at, q.answers[i]}
	}
	m.steps[last] = &step[T]{result: result}
}
