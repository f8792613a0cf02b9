package worker

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"os/exec"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/jsonrpc2"

	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/lsp/protocol"
)

// A Process runs a worker: it starts one when there is work, and another after
// that one had to be ended. It is safe for concurrent use, and calls take turns.
type Process struct {
	// Command returns a command that runs [Serve] on its standard input and output.
	Command func() *exec.Cmd
	// Grace is how long a worker may go on with a cancelled call before it is ended.
	Grace time.Duration

	mutex sync.Mutex
	child *child
}

type child struct {
	command *exec.Cmd
	conn    *jsonrpc2.Conn
	// buffers is what the child has been sent.
	buffers Buffers
	// exceeded is why the child gave up, if it has.
	exceeded atomic.Pointer[diag.Problem]
}

// A crash is the error of a call that its worker did not live through.
type crash struct{ diag.Problem }

func (d crash) Error() string { return d.Message }

// Survey plans how to judge files.
func (p *Process) Survey(ctx context.Context, buffers Buffers, survey Survey) (plans map[string]Plan, err error) {
	err = p.call(ctx, buffers, methodSurvey, survey, &plans)
	return plans, err
}

// Check judges a file. That it ran away, or crashed the worker, is a finding and no error.
func (p *Process) Check(ctx context.Context, buffers Buffers, check Check) (report Report, err error) {
	err = p.call(ctx, buffers, methodCheck, check, &report)
	if cause, crashed := errors.AsType[crash](err); crashed {
		return Report{Findings: map[string][]Finding{check.File: {check.finding(cause.Problem)}}}, nil
	}
	return report, err
}

// Complete returns nil for a file that is no instance.
func (p *Process) Complete(ctx context.Context, buffers Buffers, q Question) (list *protocol.CompletionList, err error) {
	err = p.call(ctx, buffers, methodComplete, q, &list)
	return list, err
}

// Hover returns nil if there is nothing to say.
func (p *Process) Hover(ctx context.Context, buffers Buffers, q Question) (hover *protocol.Hover, err error) {
	err = p.call(ctx, buffers, methodHover, q, &hover)
	return hover, err
}

// Format returns the edits that format a CUE file; none if it does not parse.
func (p *Process) Format(ctx context.Context, buffers Buffers, q Question) (edits []protocol.TextEdit, err error) {
	err = p.call(ctx, buffers, methodFormat, q, &edits)
	return edits, err
}

// Close waits for the current call, and ends the worker.
func (p *Process) Close() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	p.stop()
}

func (p *Process) call(ctx context.Context, buffers Buffers, method string, params, result any) error {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := p.start(); err != nil {
		return err
	}
	err := p.child.call(ctx, p.Grace, buffers, method, params, result)
	if _, answered := errors.AsType[*jsonrpc2.Error](err); err != nil && !answered {
		err = p.child.whyEnded()
		p.stop()
	}
	if ctx.Err() != nil {
		return ctx.Err()
	}
	return err
}

// start makes sure of a living worker.
func (p *Process) start() error {
	if p.child != nil {
		select {
		case <-p.child.conn.DisconnectNotify():
			p.stop()
		default:
			return nil
		}
	}
	c := &child{command: p.Command()}
	input, inputErr := c.command.StdinPipe()
	output, outputErr := c.command.StdoutPipe()
	if err := errors.Join(inputErr, outputErr); err != nil {
		return err
	}
	if err := c.command.Start(); err != nil {
		return err
	}
	c.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewPlainObjectStream(Duplex{output, input}), c)
	p.child = c
	return nil
}

func (p *Process) stop() {
	if c := p.child; c != nil {
		// Each fails only if the child has ended, as is wanted.
		_, _, _ = c.command.Process.Kill(), c.conn.Close(), c.command.Wait()
	}
	p.child = nil
}

// A Duplex joins the two directions of a connection. Closing it ends the output.
type Duplex struct {
	io.Reader
	io.WriteCloser
}

func (c *child) call(ctx context.Context, grace time.Duration, buffers Buffers, method string, params, result any) error {
	// Cancelling ctx must not close the connection, or abandon an answer that is on its way.
	patient, giveUp := context.WithCancel(context.WithoutCancel(ctx))
	defer giveUp()
	if err := c.conn.Notify(patient, methodSync, c.changesTo(buffers)); err != nil {
		return err
	}
	pending, err := c.conn.DispatchCall(patient, method, params)
	if err != nil {
		return err
	}
	answered := make(chan error, 1)
	go func() { answered <- pending.Wait(patient, result) }()
	select {
	case err := <-answered:
		return err
	case <-ctx.Done():
		_ = c.conn.Notify(patient, methodCancel, nil) // a dead child also ends the wait
		defer time.AfterFunc(grace, giveUp).Stop()
		return <-answered
	}
}

// changesTo returns the texts that the child lacks, and nil for those that it must forget.
func (c *child) changesTo(buffers Buffers) map[string]*string {
	changes := map[string]*string{}
	for path := range c.buffers {
		if buffers[path] == nil {
			changes[path] = nil
		}
	}
	for path, text := range buffers {
		if c.buffers[path] != text {
			changes[path] = new(text.Content())
		}
	}
	c.buffers = buffers
	return changes
}

// Handle implements [jsonrpc2.Handler], for the one thing that a worker says unasked.
func (c *child) Handle(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) {
	var problem diag.Problem
	if request.Method == methodExceeded && json.Unmarshal(*request.Params, &problem) == nil {
		c.exceeded.Store(&problem)
	}
}

func (c *child) whyEnded() crash {
	if problem := c.exceeded.Load(); problem != nil {
		return crash{*problem}
	}
	return crash{diag.Problem{
		Severity: diag.Error, Code: diag.LimitExceeded,
		Message: "evaluating this file ended addgen's worker process, which may have run out of memory",
		Hint:    "`addgen vet` and the editor's log may say more",
	}}
}
