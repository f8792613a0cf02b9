package lsp

import (
	"reflect"
	"sync"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/lsp/assist"
	"addgen.dev/addgen/internal/lsp/protocol"
	"addgen.dev/addgen/internal/lsp/worker"
)

// A board is what the client has been shown. One goroutine shows, and any may ask.
type board struct {
	publish func(protocol.PublishParams)

	mutex    sync.Mutex
	postings map[string]posting
}

// A posting is what is shown for one file.
type posting struct {
	uri protocol.URI
	// document is the version that the findings are for; nil for a file that is not open.
	document *document
	findings []worker.Finding
	judged   bool
	facts    assist.Facts
}

func (b *board) about(path string) posting {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	return b.postings[path]
}

// show publishes what has changed. An open file gets its own verdict, and any
// other file what the verdicts of the open ones say of it.
func (b *board) show(now snapshot, verdicts map[string]*verdict) {
	before, after := b.postings, sideFindings(verdicts)
	for path, v := range verdicts {
		switch doc := now.documents[path]; {
		case v.of != doc:
			// What was shown stays until this version is checked.
			after[path] = before[path]
			if before[path].uri == "" {
				delete(after, path)
			}
		case v.plan.Judged:
			after[path] = posting{doc.uri, doc, v.report.Findings[path], true, v.facts}
		default:
			after[path] = posting{uri: doc.uri, document: doc, findings: after[path].findings}
		}
	}
	b.mutex.Lock()
	b.postings = after
	b.mutex.Unlock()

	for _, path := range data.SortedKeys(before) {
		if old := before[path]; old.uri != after[path].uri && len(old.findings) > 0 {
			b.publish(posting{uri: old.uri}.params())
		}
	}
	for _, path := range data.SortedKeys(after) {
		if old, next := before[path], after[path]; old.uri != next.uri || old.document != next.document || !reflect.DeepEqual(old.findings, next.findings) {
			b.publish(next.params())
		}
	}
}

// sideFindings returns what verdicts say of other files than their own, each mistake once.
func sideFindings(verdicts map[string]*verdict) map[string]posting {
	type mistake struct {
		file, code string
		at         protocol.Range
	}
	postings, reporter := map[string]posting{}, map[mistake]string{}
	for _, open := range data.SortedKeys(verdicts) {
		for file, findings := range verdicts[open].report.Findings {
			for _, finding := range findings {
				key := mistake{file, finding.Diagnostic.Code, finding.Diagnostic.Range}
				if first, reported := reporter[key]; file != open && (!reported || first == open) {
					reporter[key] = open
					postings[file] = posting{uri: protocol.FileURI(file), findings: append(postings[file].findings, finding)}
				}
			}
		}
	}
	return postings
}

func (p posting) params() protocol.PublishParams {
	params := protocol.PublishParams{URI: p.uri, Diagnostics: []protocol.Diagnostic{}}
	if p.document != nil {
		params.Version = &p.document.version
	}
	for _, finding := range p.findings {
		params.Diagnostics = append(params.Diagnostics, finding.Diagnostic)
	}
	return params
}
