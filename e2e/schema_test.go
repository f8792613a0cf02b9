//go:build e2e

package e2e

import (
	"context"
	"crypto/rand"
	"encoding/json"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/sourcegraph/jsonrpc2"

	"addgen.dev/addgen/internal/data"
)

// A newProject is a directory that `addgen init` made.
type newProject string

func initProject(t *testing.T) newProject {
	t.Helper()
	p := newProject(t.TempDir())
	mustRun(t, p.command(addgenPath(t), "init"))
	return p
}

func (p newProject) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(program, args...)
	command.Dir, command.Env = string(p), append(os.Environ(), "CUE_REGISTRY=none")
	return command
}

func (p newProject) read(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(string(p), name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func (p newProject) write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(filepath.Join(string(p), name), []byte(text), 0o644); err != nil {
		t.Fatal(err)
	}
}

func (p newProject) copyIn(t *testing.T, name, source string) {
	t.Helper()
	if err := os.CopyFS(filepath.Join(string(p), name), os.DirFS(repoPath(t, source))); err != nil {
		t.Fatal(err)
	}
}

const importSchema = "import \"addgen.dev/addgen/cue/schema\"\n\nschema.#Instance\n"

func TestStockCUEChecksInstances(t *testing.T) {
	p, cue, addgen := initProject(t), toolPath(t, "cue", "cue"), addgenPath(t)
	p.copyIn(t, "schemas/odd", "internal/jsonschema/testdata/schemas/odd")
	p.copyIn(t, "schemas/copy", "schemas/ceph-csi-rbd")
	mustRun(t, p.command(addgen, "schema", "--format", "cue"))
	mustRun(t, p.command(cue, "vet", "instances/example.cue"))
	mustRun(t, p.command(cue, "vet", "-c=false", "./schemas/..."))
	mustRun(t, p.command(cue, "fmt", "--check", "--diff", "--files", "instances", "cue.mod/gen"))

	for _, file := range glob(t, "tests/testdata/addons/*/*.txtar") {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		p.write(t, "variant.yaml", string(archive.Files[0].Data))
		mustRun(t, p.command(cue, "vet", "-d", "#Instance", "addgen.dev/addgen/cue/schema", "variant.yaml"))
	}

	const ebs = `addons: "aws-ebs-csi-driver": `
	for layer, complaint := range map[string]string{
		`addons: "ceph-csi-rbd": null`: "",
		ebs + `{replicas: null, resources: "ebs-plugin": limits: "example.com/gpu": 1}`: "",
		`addons: "oci-cloud-controller-manager": config: auth: key: fromEnv: "KEY"`:     "",
		`addons: odd: {short: "abc", negative: -1, "string": "a", either: b: "x"}`:      "",

		`clustre: name: "a"`:                             "unknown field",
		`addons: ceph: {}`:                               "unknown addon",
		ebs + `replica: 2`:                               "replica: unknown field",
		ebs + `replicas: 0`:                              "replicas: must be an integer",
		ebs + `storageClass: type: "gp4"`:                `must be "gp2", "gp3"`,
		ebs + `region: "Ireland"`:                        "must be an AWS region",
		ebs + `images: plugin: tag: "v1"`:                "plugin: unknown field",
		`addons: "ceph-csi-rbd": monitors: []`:           "monitors",
		`addons: odd: short: "abcd"`:                     "short",
		`addons: odd: pairs: [{name: "a", size: "big"}]`: "size: must be an integer",
	} {
		p.write(t, "layer.cue", importSchema+layer)
		printed, err := p.command(cue, "vet", "layer.cue").CombinedOutput()
		if (err == nil) != (complaint == "") || !strings.Contains(string(printed), complaint) {
			t.Errorf("%s: want the complaint %q, got %v:\n%s", layer, complaint, err, printed)
		}
	}

	prod, err := os.ReadFile(repoPath(t, "instances", "prod.cue"))
	if err != nil {
		t.Fatal(err)
	}
	p.write(t, "prod.cue", importSchema+string(prod))
	mustRun(t, p.command(cue, "vet", "prod.cue"))
	got, _ := mustRun(t, p.command(addgen, "export", "prod.cue"))
	if want, _ := mustRun(t, p.command(addgen, "export", repoPath(t, "instances", "prod.cue"))); got != want {
		t.Error("importing the schema changes the export")
	}
}

// A yamlServer is yaml-language-server, with the settings that `addgen init` wrote.
type yamlServer struct {
	*jsonrpc2.Conn
	root        url.URL
	diagnostics chan yamlDiagnostics
}

type yamlDiagnostics struct {
	URI         string
	Diagnostics []struct{ Message string }
}

func startYAMLServer(t *testing.T, p newProject) *yamlServer {
	var settings data.Map
	if err := json.Unmarshal([]byte(p.read(t, ".vscode/settings.json")), &settings); err != nil {
		t.Fatal(err)
	}
	off := data.Map{"enable": false}
	sections := data.Map{"yaml": data.Map{
		"schemas": settings["yaml.schemas"], "schemaStore": off, "kubernetesCRDStore": off, "validate": true, "completion": true, "hover": true,
	}}

	process := p.command(toolPath(t, "yaml-language-server", "yaml-language-server"), "--stdio")
	process.SysProcAttr = diesWithTests()
	input, _ := process.StdinPipe() // Start reports any trouble
	output, _ := process.StdoutPipe()
	if err := process.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _, _ = process.Process.Kill(), process.Wait() })

	s := &yamlServer{root: url.URL{Scheme: "file", Path: string(p)}, diagnostics: make(chan yamlDiagnostics, 1000)}
	handle := func(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
		var params struct {
			yamlDiagnostics
			Items []struct{ Section string }
		}
		if request.Params == nil || json.Unmarshal(*request.Params, &params) != nil {
			return nil, nil //nolint:nilerr // it is no message that the test needs
		}
		if request.Method == "textDocument/publishDiagnostics" {
			s.diagnostics <- params.yamlDiagnostics
		}
		var answers []any
		for _, item := range params.Items {
			answers = append(answers, sections[item.Section])
		}
		return answers, nil
	}
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{output, input}
	s.Conn = jsonrpc2.NewConn(t.Context(), jsonrpc2.NewBufferedStream(pipes, jsonrpc2.VSCodeObjectCodec{}), jsonrpc2.HandlerWithError(handle))
	s.call(t, "initialize", data.Map{
		"rootUri": s.root.String(), "capabilities": data.Map{"workspace": data.Map{"configuration": true}},
	})
	s.notify(t, "initialized", data.Map{})
	return s
}

func (s *yamlServer) call(t *testing.T, method string, params data.Map) (result any) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	if err := s.Call(ctx, method, params, &result); err != nil {
		t.Fatalf("%s: %v", method, err)
	}
	return result
}

func (s *yamlServer) notify(t *testing.T, method string, params data.Map) {
	t.Helper()
	if err := s.Notify(t.Context(), method, params); err != nil {
		t.Fatalf("%s: %v", method, err)
	}
}

// open returns a new file's messages, and the position at its end.
func (s *yamlServer) open(t *testing.T, text string) (messages string, end data.Map) {
	t.Helper()
	uri := s.root.JoinPath("instances", rand.Text()+".yaml").String()
	s.notify(t, "textDocument/didOpen", data.Map{"textDocument": data.Map{"uri": uri, "languageId": "yaml", "version": 1, "text": text}})
	lines := strings.Split(text, "\n")
	end = data.Map{"textDocument": data.Map{"uri": uri}, "position": data.Map{"line": len(lines) - 1, "character": len(lines[len(lines)-1])}}
	for {
		select {
		case published := <-s.diagnostics:
			if published.URI == uri {
				for _, diagnostic := range published.Diagnostics {
					messages += diagnostic.Message + "\n"
				}
				return messages, end
			}
		case <-time.After(time.Minute):
			t.Fatalf("no diagnostics for:\n%s", text)
		}
	}
}

func TestYAMLLanguageServerUsesTheSchema(t *testing.T) {
	s := startYAMLServer(t, initProject(t))
	const ebs, nth = "addons:\n  aws-ebs-csi-driver:\n    ", "addons:\n  aws-node-termination-handler:\n    "

	// It validates without a schema until it has its settings.
	for deadline := time.Now().Add(time.Minute); ; {
		if messages, _ := s.open(t, ebs+"replica: 2"); strings.Contains(messages, "replica is not allowed") {
			break
		} else if time.Now().After(deadline) {
			t.Fatalf("a misspelled key gives %q", messages)
		}
	}
	complaints := map[string]string{
		ebs + "replicas: 0":           "minimum",
		ebs + "replicas: two":         "must be an integer",
		ebs + "region: Ireland":       "must be an AWS region",
		ebs + "volumeSnapshots: ja":   "must be true or false",
		nth + "mode: sqs":             `must be "imds" or "queue"`,
		nth + "webhookURL: {env: A}":  "{fromEnv: NAME}",
		ebs + "images: {plugin: {} }": "plugin is not allowed",

		ebs: "",
		"cluster: {name: 42, kubernetesVersion: 1.30, seLinux: on}":                 "",
		ebs + "labels: {a: true, b: null, c: 2026-01-01}":                           "",
		nth + "heartbeatUntil: 172_800":                                             "",
		nth + "webhookURL: {fromEnv: null, fromFile: url}":                          "",
		ebs + "<<: &common {namespace: a}\n  ceph-csi-rbd:\n    <<: [*common]":      "",
		ebs + "tolerations:\n    - &a {key: a}\n    - {<<: *a, effect: NoSchedule}": "",
	}
	for _, file := range glob(t, "tests/testdata/addons/*/*.txtar") {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		complaints[string(archive.Files[0].Data)] = ""
	}
	for text, complaint := range complaints {
		if messages, _ := s.open(t, text); (messages == "") != (complaint == "") || !strings.Contains(messages, complaint) {
			t.Errorf("want the complaint %q, got %q, for:\n%s", complaint, messages, text)
		}
	}

	for text, want := range map[string]string{
		"addons:\n  ":               "ceph-csi-rbd",
		ebs:                         "volumeSnapshots",
		ebs + "images:\n      ":     "csi-attacher",
		ebs + "version: ":           "v1.64.0",
		nth + "mode: ":              "queue",
		nth + "webhookURL:\n      ": "fromEnv",
		"ignore:\n  ":               "untested-version",
	} {
		_, end := s.open(t, text)
		items := data.Items[data.Map](s.call(t, "textDocument/completion", end), "items")
		if !slices.ContainsFunc(items, func(item data.Map) bool { return item["label"] == want }) {
			t.Errorf("%q is not among the %d completions after:\n%s", want, len(items), text)
		}
	}
	_, end := s.open(t, ebs+"namespace: a")
	if hover := data.Get[string](s.call(t, "textDocument/hover", end), "contents", "value"); !strings.Contains(hover, "The namespace of") {
		t.Errorf("the hover text is %q", hover)
	}
}
