package lsp

import (
	"context"
	"maps"
	"slices"
	"sync"

	"addgen.dev/addgen/internal/lsp/protocol"
	"addgen.dev/addgen/internal/lsp/worker"
	"addgen.dev/addgen/internal/workspace"
)

// A document is one version of an open file. It does not change.
type document struct {
	// uri is as the client spells it.
	uri     protocol.URI
	path    string
	version int
	text    *protocol.Text
	// edit is the workspace's count of edits when this version was made.
	edit int
}

// A snapshot is the workspace at one time. It does not change.
type snapshot struct {
	// documents are by path.
	documents map[string]*document
	folders   []string
	edits     int
}

// latestFirst returns the open files, with the one that the user is waiting for in front.
func (s snapshot) latestFirst() []string {
	return slices.SortedFunc(maps.Keys(s.documents), func(a, b string) int { return s.documents[b].edit - s.documents[a].edit })
}

func (s snapshot) buffers() worker.Buffers {
	buffers := worker.Buffers{}
	for path, doc := range s.documents {
		buffers[path] = doc.text
	}
	return buffers
}

// An openFiles is what the editor has open. It is safe for concurrent use.
type openFiles struct {
	mutex   sync.Mutex
	current snapshot
	// outdate cancels the work on an earlier snapshot.
	outdate context.CancelFunc
	// changed holds a token once there is something new to look at.
	changed chan struct{}
}

func newOpenFiles() *openFiles {
	return &openFiles{current: snapshot{documents: map[string]*document{}}, outdate: func() {}, changed: make(chan struct{}, 1)}
}

func (o *openFiles) snapshot() snapshot {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	return o.current
}

// follow returns the snapshot, and a context that ends when that is outdated.
func (o *openFiles) follow(parent context.Context) (ctx context.Context, current snapshot) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.outdate()
	ctx, o.outdate = context.WithCancel(parent)
	return ctx, o.current
}

// touch notes that something may have changed on disk. Work in hand goes on, since mostly nothing has that matters.
func (o *openFiles) touch() {
	select {
	case o.changed <- struct{}{}:
	default:
	}
}

func (o *openFiles) update(change func(*snapshot)) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.current = snapshot{maps.Clone(o.current.documents), slices.Clone(o.current.folders), o.current.edits + 1}
	change(&o.current)
	o.outdate()
	o.touch()
}

// put opens or replaces a document, unless it could be no part of a project.
func (o *openFiles) put(id protocol.Document, text *protocol.Text) {
	if path := id.URI.Path(); workspace.HasInstanceExtension(path) {
		o.update(func(s *snapshot) { s.documents[path] = &document{id.URI, path, id.Version, text, s.edits} })
	}
}

func (o *openFiles) close(path string) {
	o.update(func(s *snapshot) { delete(s.documents, path) })
}

func (o *openFiles) changeFolders(added, removed []string) {
	o.update(func(s *snapshot) {
		s.folders = append(slices.DeleteFunc(s.folders, func(folder string) bool { return slices.Contains(removed, folder) }), added...)
	})
}
