// Package lsp is the language server. It keeps the editor's documents and
// decides what to check when; workers in child processes do the evaluating.
//
// One worker finds diagnostics and another answers completion, hover and formatting,
// so that neither a large fleet nor a file that runs away holds those up.
package lsp

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"os/exec"
	"slices"
	"sync"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"addgen.dev/addgen/internal/lsp/protocol"
	"addgen.dev/addgen/internal/lsp/worker"
)

// Options configure a server.
type Options struct {
	// Version is the program's release.
	Version string
	// Worker returns a command that runs [worker.Serve] on its standard input and output.
	Worker func() *exec.Cmd
	// Log takes what is no diagnostic and no answer.
	Log *log.Logger
}

// ErrNoShutdown means that the client left without asking the server to shut down.
var ErrNoShutdown = errors.New("the editor left without a shutdown request")

// A phase is a step in a server's life.
type phase uint8

const (
	awaitingClient phase = iota
	serving
	shutDown
)

// A server handles messages one at a time and in order. Only answers that need a worker come later.
type server struct {
	options   Options
	openFiles *openFiles
	checker   *checker
	advisor   *worker.Process
	// work is cancelled at shutdown, and tasks counts the goroutines under it.
	work     context.Context
	stopWork context.CancelFunc
	tasks    sync.WaitGroup
	// answers counts the requests that are being worked on, and requests holds the cancel function of each.
	answers  sync.WaitGroup
	requests sync.Map

	mutex   sync.Mutex // held while a message is handled
	phase   phase
	markup  protocol.MarkupKind
	watches bool
}

// Serve speaks the protocol on a stream until the client exits or hangs up.
func Serve(stream io.ReadWriteCloser, options Options) error {
	s := &server{options: options, openFiles: newOpenFiles(), advisor: &worker.Process{Command: options.Worker, Grace: time.Second}}
	s.work, s.stopWork = context.WithCancel(context.Background())
	framed := jsonrpc2.NewBufferedStream(stream, jsonrpc2.VSCodeObjectCodec{})
	<-jsonrpc2.NewConn(context.Background(), framed, s, jsonrpc2.SetLogger(options.Log)).DisconnectNotify()

	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.stopWork()
	s.tasks.Wait()
	s.answers.Wait()
	s.advisor.Close()
	if s.phase != shutDown {
		return ErrNoShutdown
	}
	return nil
}

// A later is an answer that takes a worker.
type later func(context.Context) (any, error)

// Handle implements [jsonrpc2.Handler].
func (s *server) Handle(ctx context.Context, conn *jsonrpc2.Conn, request *jsonrpc2.Request) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	result, err := s.dispatch(conn, request)
	answer, isLater := result.(later)
	switch {
	case request.Notif:
	case isLater:
		work, cancel := context.WithCancel(s.work)
		s.requests.Store(request.ID, cancel)
		s.answers.Go(func() {
			defer cancel()
			result, err := answer(work)
			s.requests.Delete(request.ID)
			reply(ctx, conn, request.ID, result, err)
		})
	default:
		reply(ctx, conn, request.ID, result, err)
	}
}

// reply fails only once the client has gone, which ends the server anyway.
func reply(ctx context.Context, conn *jsonrpc2.Conn, id jsonrpc2.ID, result any, err error) {
	if err == nil {
		_ = conn.Reply(ctx, id, result)
		return
	}
	failure, isCoded := errors.AsType[*jsonrpc2.Error](err)
	if !isCoded {
		failure = &jsonrpc2.Error{Code: jsonrpc2.CodeInternalError, Message: err.Error()}
	}
	_ = conn.ReplyWithError(ctx, id, failure)
}

func (s *server) dispatch(conn *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	switch {
	case request.Method == "exit":
		return nil, conn.Close()
	case s.phase == awaitingClient && request.Method == "initialize":
		return withParams(request, func(params protocol.InitializeParams) any { return s.initialize(conn, params) })
	case s.phase == awaitingClient:
		return nil, &jsonrpc2.Error{Code: protocol.CodeNotInitialized, Message: "the first request must be initialize"}
	case s.phase == shutDown, request.Method == "initialize":
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidRequest, Message: "it is too late for " + request.Method}
	}
	switch request.Method {
	case "initialized":
		s.watchFiles(conn)
	case "shutdown":
		s.phase = shutDown
		s.answers.Wait() // every request is owed its answer, and the client may exit after this one
		s.stopWork()
	case "$/cancelRequest":
		return withParams(request, s.cancel)
	case "workspace/didChangeWorkspaceFolders":
		return withParams(request, s.changeFolders)
	case "workspace/didChangeWatchedFiles", "textDocument/didSave":
		s.openFiles.touch()
	default:
		if handler := s.documentHandler(request.Method); handler != nil {
			return withParams(request, handler)
		}
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeMethodNotFound, Message: "addgen does not offer " + request.Method}
	}
	return nil, nil
}

func withParams[P any](request *jsonrpc2.Request, handle func(P) any) (any, error) {
	var params P
	if request.Params == nil || json.Unmarshal(*request.Params, &params) != nil {
		return nil, &jsonrpc2.Error{Code: jsonrpc2.CodeInvalidParams, Message: "these are not the parameters of " + request.Method}
	}
	return handle(params), nil
}

type object = map[string]any

func (s *server) initialize(conn *jsonrpc2.Conn, params protocol.InitializeParams) any {
	s.phase, s.markup = serving, protocol.PlainText
	if formats := params.Capabilities.TextDocument.Hover.ContentFormat; len(formats) > 0 && formats[0] == protocol.Markdown {
		s.markup = protocol.Markdown
	}
	s.watches = params.Capabilities.Workspace.DidChangeWatchedFiles.DynamicRegistration
	if len(params.WorkspaceFolders) == 0 {
		params.WorkspaceFolders = []protocol.WorkspaceFolder{{URI: params.RootURI}}
	}
	s.openFiles.changeFolders(pathsOf(params.WorkspaceFolders), nil)
	s.checker = newChecker(s.openFiles, s.options, func(params protocol.PublishParams) {
		_ = conn.Notify(s.work, "textDocument/publishDiagnostics", params) // as for reply
	})
	s.tasks.Go(func() { s.checker.run(s.work) })

	const incremental = 2
	return object{
		"serverInfo": object{"name": "addgen", "version": s.options.Version},
		"capabilities": object{
			"textDocumentSync":           object{"openClose": true, "change": incremental, "save": true},
			"completionProvider":         object{"triggerCharacters": []string{`"`, "/"}},
			"hoverProvider":              true,
			"definitionProvider":         true,
			"codeActionProvider":         true,
			"documentFormattingProvider": true,
			"workspace":                  object{"workspaceFolders": object{"supported": true, "changeNotifications": true}},
		},
	}
}

// watchFiles asks the client to tell of changes on disk. Until it agrees, the checker looks for itself.
func (s *server) watchFiles(conn *jsonrpc2.Conn) {
	if !s.watches {
		return
	}
	const method = "workspace/didChangeWatchedFiles"
	watchers := object{"watchers": []object{{"globPattern": "**/*.{cue,yaml,yml,json}"}, {"globPattern": "**/schemas/**"}}}
	registration := object{"registrations": []object{{"id": method, "method": method, "registerOptions": watchers}}}
	s.tasks.Go(func() {
		s.checker.watched.Store(conn.Call(s.work, "client/registerCapability", registration, nil) == nil)
	})
}

func (s *server) cancel(params struct{ ID jsonrpc2.ID }) any {
	if cancel, pending := s.requests.Load(params.ID); pending {
		cancel.(context.CancelFunc)()
	}
	return nil
}

func (s *server) changeFolders(params protocol.FoldersParams) any {
	s.openFiles.changeFolders(pathsOf(params.Event.Added), pathsOf(params.Event.Removed))
	return nil
}

func pathsOf(folders []protocol.WorkspaceFolder) []string {
	var paths []string
	for _, folder := range folders {
		paths = append(paths, folder.URI.Path())
	}
	return slices.DeleteFunc(paths, func(path string) bool { return path == "" })
}
