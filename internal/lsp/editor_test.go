package lsp_test

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"addgen.dev/addgen/internal/cli"
	"addgen.dev/addgen/internal/lsp/protocol"
	"addgen.dev/addgen/internal/lsp/worker"
)

// TestMain makes the test binary the real program, for the server and its workers.
func TestMain(m *testing.M) {
	if len(os.Args) > 1 && os.Args[1] == "lsp" {
		os.Exit(cli.Main())
	}
	m.Run()
}

type (
	object = map[string]any
	files  = map[string]string
)

// cursor marks a position in a test's text.
const cursor = "‸"

// An editor is a client of a server process, in a directory of its own.
type editor struct {
	testing.TB
	dir      string
	server   *exec.Cmd
	conn     *jsonrpc2.Conn
	versions map[string]int
	texts    map[string]*protocol.Text

	mutex     sync.Mutex
	published map[string]protocol.PublishParams // by path
	news      chan struct{}
}

// launch starts a server, and does not initialize it.
func launch(t testing.TB, onDisk files) *editor {
	e := &editor{
		TB: t, dir: filepath.Join(t.TempDir(), "my flëet"), versions: map[string]int{}, texts: map[string]*protocol.Text{},
		published: map[string]protocol.PublishParams{}, news: make(chan struct{}, 1),
	}
	e.write(".git/HEAD", "")
	for name, text := range onDisk {
		e.write(name, text)
	}
	program, err := os.Executable()
	e.must(err)
	e.server = exec.Command(program, "lsp", "--stdio")
	e.server.Stderr = os.Stderr
	input, err := e.server.StdinPipe()
	e.must(err)
	output, err := e.server.StdoutPipe()
	e.must(err)
	e.must(e.server.Start())
	stream := jsonrpc2.NewBufferedStream(worker.Duplex{Reader: output, WriteCloser: input}, jsonrpc2.VSCodeObjectCodec{})
	e.conn = jsonrpc2.NewConn(context.Background(), stream, jsonrpc2.HandlerWithError(e.receive).SuppressErrClosed())
	t.Cleanup(func() { _, _ = e.conn.Close(), e.server.Wait() })
	return e
}

// start returns an editor that watches files, so that the server looks at the disk only when told.
func start(t testing.TB, onDisk files) *editor {
	e := launch(t, onDisk)
	e.initialize(object{"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": true}}})
	return e
}

func (e *editor) initialize(capabilities object) {
	e.call("initialize", object{"rootUri": protocol.FileURI(e.dir), "capabilities": capabilities}, nil)
	e.notify("initialized", object{})
}

func (e *editor) receive(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	if request.Method != "textDocument/publishDiagnostics" {
		return nil, nil
	}
	var params protocol.PublishParams
	if err := json.Unmarshal(*request.Params, &params); err != nil || params.Diagnostics == nil {
		e.Errorf("published %s", *request.Params)
	}
	e.mutex.Lock()
	defer e.mutex.Unlock()
	e.published[params.URI.Path()] = params
	select {
	case e.news <- struct{}{}:
	default:
	}
	return nil, nil
}

func (e *editor) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e *editor) path(name string) string { return filepath.Join(e.dir, filepath.FromSlash(name)) }

func (e *editor) id(name string) object {
	return object{"uri": protocol.FileURI(e.path(name)), "version": e.versions[name]}
}

func (e *editor) write(name, text string) {
	e.must(os.MkdirAll(filepath.Dir(e.path(name)), 0o755))
	e.must(os.WriteFile(e.path(name), []byte(text), 0o644))
}

func (e *editor) call(method string, params, result any) {
	e.Helper()
	e.must(e.conn.Call(e.Context(), method, params, result))
}

func (e *editor) notify(method string, params any) {
	e.Helper()
	e.must(e.conn.Notify(e.Context(), method, params))
}

// put opens a file or replaces its text, without saving. It returns the position of the cursor.
func (e *editor) put(name, marked string) protocol.Position {
	before, after, _ := strings.Cut(marked, cursor)
	text, isOpen := before+after, e.texts[name] != nil
	e.versions[name]++
	e.texts[name] = protocol.NewText(text)
	if id := e.id(name); isOpen {
		e.notify("textDocument/didChange", object{"textDocument": id, "contentChanges": []protocol.Change{{Text: text}}})
	} else {
		id["text"] = text
		e.notify("textDocument/didOpen", object{"textDocument": id})
	}
	return protocol.NewText(before).Position(len(before))
}

func (e *editor) apply(name string, edit protocol.TextEdit) (text string) {
	change := protocol.Change{Range: &edit.Range, Text: edit.NewText}
	e.versions[name]++
	e.texts[name] = e.texts[name].Apply(change)
	e.notify("textDocument/didChange", object{"textDocument": e.id(name), "contentChanges": []protocol.Change{change}})
	return e.texts[name].Content()
}

func (e *editor) close(name string) {
	delete(e.texts, name)
	e.notify("textDocument/didClose", object{"textDocument": e.id(name)})
}

// ask puts a text into a file, and makes a request at its cursor.
func (e *editor) ask(method, name, marked string, result any) {
	e.Helper()
	position := e.put(name, marked)
	e.call("textDocument/"+method, object{"textDocument": e.id(name), "position": position}, result)
}

// await waits until the current version of a file has these diagnostics, each as "LINE CODE".
func (e *editor) await(name string, want ...string) []protocol.Diagnostic {
	e.Helper()
	return e.awaitThat(name, fmt.Sprint(want), func(diagnostics []protocol.Diagnostic) bool {
		return slices.EqualFunc(diagnostics, want, func(d protocol.Diagnostic, brief string) bool {
			return fmt.Sprint(d.Range.Start.Line+1, " ", d.Code) == brief
		})
	})
}

func (e *editor) awaitThat(name, want string, holds func([]protocol.Diagnostic) bool) []protocol.Diagnostic {
	e.Helper()
	timeout := time.After(time.Minute)
	for {
		e.mutex.Lock()
		last, seen := e.published[e.path(name)]
		e.mutex.Unlock()
		isCurrent := e.texts[name] == nil || last.Version != nil && *last.Version == e.versions[name]
		if seen && isCurrent && holds(last.Diagnostics) {
			return last.Diagnostics
		}
		select {
		case <-e.news:
		case <-timeout:
			e.Fatalf("%s: want %s, and the last publication is %+v", name, want, last)
		}
	}
}

const (
	head    = "cluster:\n  name: prod\n  kubernetesVersion: \"1.34\"\n"
	ebs     = "addons:\n  aws-ebs-csi-driver:\n"
	cueHead = "cluster: {name: \"prod\", kubernetesVersion: \"1.34\"}\n"
	cueEBS  = `addons: "aws-ebs-csi-driver": `
)

// ownAddon is the one file of an addon called greeter.
const ownAddon = `package greeter

Addon: {summary: "Greets.", releases: [{version: "v1.0.0"}]}

#Params: {
	// Whom to greet.
	whom: *"world" | string
}

Objects: greeting: [_]: {
	params: _
	objects: [{apiVersion: "v1", kind: "ConfigMap", metadata: name: "greeting", data: whom: params.whom}]
}
`

// memberOfFleet returns a cluster that extends base.yaml.
func memberOfFleet(name, kubernetes string) string {
	return fmt.Sprintf("extends: [base.yaml]\ncluster: {name: %s, kubernetesVersion: %q}\n", name, kubernetes)
}

func fleetOf(size int) files {
	fleet := files{"instances/base.yaml": ebs}
	for i := range size {
		fleet[fmt.Sprintf("instances/c%04d.yaml", i)] = memberOfFleet(fmt.Sprintf("c%04d", i), "1.34")
	}
	return fleet
}
