// Package worker does all that evaluates CUE, in a child process of the
// language server. CUE cannot be interrupted, so only ending a process stops a
// file that runs away. [Process] is the server's end, and [Serve] the child's.
package worker

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"path/filepath"

	"github.com/sourcegraph/jsonrpc2"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/limit"
	"addgen.dev/addgen/internal/lsp/assist"
	"addgen.dev/addgen/internal/lsp/protocol"
)

// The methods between the server and a worker.
const (
	methodSync     = "sync"
	methodCancel   = "cancel"
	methodSurvey   = "survey"
	methodCheck    = "check"
	methodComplete = "complete"
	methodHover    = "hover"
	methodFormat   = "format"
	methodExceeded = "exceeded"
)

// A worker has one request at a time, and is told of edits only between them.
type worker struct {
	files  *files
	index  *index
	addons *addons
	track  func(file string) (done func())
	cancel context.CancelFunc
}

// Serve answers a [Process] until that hangs up or a file exceeds a limit.
// The caller must then exit, since an evaluation may still be running.
func Serve(stream io.ReadWriteCloser) {
	exceeded := make(chan diag.Diagnostic, 1)
	w := &worker{files: &files{buffers: Buffers{}}, cancel: func() {}}
	watchdog := limit.Watch(func(runaway diag.Diagnostic) { exceeded <- runaway })
	watchdog.StayLean()
	w.track = watchdog.Track
	w.addons = newAddons(w.files, w.track)
	w.index = &index{files: w.files, addons: w.addons}

	conn := jsonrpc2.NewConn(context.Background(), jsonrpc2.NewPlainObjectStream(stream), w)
	select {
	case <-conn.DisconnectNotify():
	case runaway := <-exceeded:
		_ = conn.Notify(context.Background(), methodExceeded, runaway.Problem) // without it, the server reports a crash
	}
}

// Handle implements [jsonrpc2.Handler]. It never waits, so that it notices the server's end.
func (w *worker) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	switch request.Method {
	case methodCancel:
		w.cancel()
	case methodSync:
		var changed map[string]*string
		_ = json.Unmarshal(*request.Params, &changed) // Process encoded just this
		w.files.sync(changed)
	default:
		w.cancel()
		ctx, w.cancel = context.WithCancel(ctx)
		go jsonrpc2.HandlerWithError(w.answer).SuppressErrClosed().Handle(ctx, conn, request)
	}
}

func (w *worker) answer(ctx context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	w.addons.refresh()
	switch request.Method {
	case methodSurvey:
		return decodeFor(ctx, request, w.index.survey)
	case methodCheck:
		return decodeFor(ctx, request, w.check)
	case methodComplete:
		return decodeFor(ctx, request, w.complete)
	case methodHover:
		return decodeFor(ctx, request, w.hover)
	case methodFormat:
		return decodeFor(ctx, request, w.format)
	}
	return nil, fmt.Errorf("a worker has no method %q", request.Method)
}

func decodeFor[P, R any](ctx context.Context, request *jsonrpc2.Request, method func(context.Context, P) (R, error)) (any, error) {
	var params P
	if err := json.Unmarshal(*request.Params, &params); err != nil {
		return nil, err
	}
	return method(ctx, params)
}

// A Question is about an open file, or a position in it.
type Question struct {
	File     string
	Position protocol.Position
	Markup   protocol.MarkupKind
	Facts    assist.Facts
	// Judged is set if a survey found that the file is part of a cluster, whatever it looks like.
	Judged bool
}

// document returns false for a file that is no instance, and is not about to become one.
func (w *worker) document(q Question) (assist.Document, bool) {
	summary := w.index.summary(q.File)
	isPolicy := policyProjectOf(q.File) != "" && !w.index.isInstance(q.File)
	if isPolicy || summary.definesAddon || addonDirOf(q.File) != "" || !q.Judged && !summary.isBeginning && !w.index.isInstance(q.File) {
		return assist.Document{}, false
	}
	catalog := w.addons.pipelineFor(q.File).Catalog(filepath.Dir(q.File))
	return assist.Document{Path: q.File, Text: w.files.buffers[q.File], Catalog: catalog, Facts: q.Facts}, true
}

func (w *worker) complete(_ context.Context, q Question) (*protocol.CompletionList, error) {
	defer w.track(q.File)()
	doc, ok := w.document(q)
	if !ok {
		return nil, nil
	}
	return new(assist.Complete(doc, q.Position)), nil
}

func (w *worker) hover(_ context.Context, q Question) (*protocol.Hover, error) {
	defer w.track(q.File)()
	doc, ok := w.document(q)
	if !ok {
		return nil, nil
	}
	return assist.Hover(doc, q.Position, q.Markup), nil
}
