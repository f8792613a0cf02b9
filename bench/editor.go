package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/lsp/protocol"
)

// An editor has one file open in a real language server.
type editor struct {
	*jsonrpc2.Conn
	uri     protocol.URI
	version int
	// checked receives the version of the file whenever its diagnostics arrive.
	checked chan int
}

type pipes struct {
	io.Reader
	io.WriteCloser
}

func (b bench) openEditor(project, file, text string) (e *editor, quit func()) {
	server := exec.Command(b.addgen, "lsp")
	stream := jsonrpc2.NewBufferedStream(pipes{must(server.StdoutPipe()), must(server.StdinPipe())}, jsonrpc2.VSCodeObjectCodec{})
	check(server.Start())
	e = &editor{uri: protocol.FileURI(filepath.Join(b.dir, file)), version: 1, checked: make(chan int, 1000)}
	e.Conn = jsonrpc2.NewConn(context.Background(), stream, jsonrpc2.HandlerWithError(e.receive))
	e.call("initialize", data.Map{"rootUri": protocol.FileURI(filepath.Join(b.dir, project)), "capabilities": data.Map{}})
	e.notify("initialized", data.Map{})
	e.notify("textDocument/didOpen", data.Map{"textDocument": data.Map{"uri": e.uri, "version": e.version, "text": text}})
	return e, func() {
		e.call("shutdown", nil)
		e.notify("exit", nil)
		check(server.Wait())
	}
}

func (e *editor) receive(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	var published struct {
		URI     protocol.URI
		Version int
	}
	if request.Method == "textDocument/publishDiagnostics" && json.Unmarshal(*request.Params, &published) == nil && published.URI == e.uri {
		e.checked <- published.Version
	}
	return struct{}{}, nil
}

func (e *editor) call(method string, params any) {
	check(e.Call(context.Background(), method, params, nil))
}

func (e *editor) notify(method string, params any) {
	check(e.Notify(context.Background(), method, params))
}

// edit replaces the text, and waits for its diagnostics.
func (e *editor) edit(text string) {
	e.version++
	e.notify("textDocument/didChange", data.Map{
		"textDocument": data.Map{"uri": e.uri, "version": e.version}, "contentChanges": []data.Map{{"text": text}},
	})
	for <-e.checked != e.version { //nolint:revive // earlier versions are dropped
	}
}

// timeEdits types in the values of each chart in turn. Every text is new, and every other one has a mistake,
// since the server sends no diagnostics that are as before.
func (b bench) timeEdits() {
	text := stackInstance(0)
	e, quit := b.openEditor("stack", stackFile(0), text)
	defer quit()
	var all []time.Duration
	fmt.Print("\n| An edit to its diagnostics, in ten charts | Median | Slowest |\n|---|--:|--:|\n")
	for i, r := range stack {
		var times []time.Duration
		for n := range b.runs/4 + 2 {
			values := strings.ReplaceAll(r.values, "<name>", fmt.Sprint("edit-", n))
			if e.version%2 == 1 {
				values = "{notAValue: 1, " + values[1:]
			}
			lines := strings.SplitAfter(text, "\n")
			lines[2+i] = strings.Replace(lines[2+i], variablesOf(0).expand(r.values), values, 1)
			started := time.Now()
			e.edit(strings.Join(lines, ""))
			times = append(times, time.Since(started))
		}
		times = times[1:] // the first may wait for the charts to load
		if all = append(all, times...); i == 0 {
			printSpread("In the values of "+r.chart, times)
		}
	}
	printSpread("In those of each chart in turn", all)
}

func printSpread(name string, times []time.Duration) {
	slices.Sort(times)
	fmt.Printf("| %s | %s | %s |\n", name, measurement{wall: times[len(times)/2]}, measurement{wall: times[len(times)-1]})
}
