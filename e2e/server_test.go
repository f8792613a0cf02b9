//go:build e2e

package e2e

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"sync"
	"testing"
	"time"

	"addgen.dev/addgen/internal/kube"
)

// A server is a throwaway kube-apiserver on loopback, without controllers or nodes.
// Its methods can be called from several goroutines.
type server struct {
	version kube.Version
	dir     string
	url     string
	token   string
	client  *http.Client
	// exited gets the name of each program that ends.
	exited chan string
	// resources maps "apiVersion kind" to a resource that discovery has found.
	resources sync.Map
}

// startServer runs etcd and kube-apiserver of a release such as "1.34" until the
// test ends. The flags are added to kube-apiserver's.
func startServer(t testing.TB, release string, flags ...string) *server {
	t.Helper()
	version, _ := kube.ParseVersion(release)
	ports := freePorts(t, 3)
	etcdURL, peerURL := "http://127.0.0.1:"+ports[0], "http://127.0.0.1:"+ports[1]
	s := &server{version: version, dir: t.TempDir(), url: "https://127.0.0.1:" + ports[2], token: rand.Text(), exited: make(chan string, 4)}
	s.writeCredentials(t)
	if version.Minor < 20 {
		flags = append([]string{"--insecure-port=0"}, flags...)
	}

	s.start(t, "etcd",
		"--unsafe-no-fsync", "--data-dir="+s.file("etcd"), "--listen-client-urls="+etcdURL, "--advertise-client-urls="+etcdURL,
		"--listen-peer-urls="+peerURL, "--initial-advertise-peer-urls="+peerURL, "--initial-cluster=default="+peerURL)
	s.start(t, "kube-apiserver", append([]string{
		"--etcd-servers=" + etcdURL, "--cert-dir=" + s.dir, "--endpoint-reconciler-type=none",
		"--bind-address=127.0.0.1", "--advertise-address=127.0.0.1", "--secure-port=" + ports[2],
		"--token-auth-file=" + s.file("tokens.csv"), "--authorization-mode=RBAC", "--allow-privileged",
		"--service-account-issuer=" + s.url, "--service-account-key-file=" + s.file("accounts.key"),
		"--service-account-signing-key-file=" + s.file("accounts.key"), "--service-cluster-ip-range=10.96.0.0/16",
	}, flags...)...)

	s.waitFor(t, "kube-apiserver", s.isReady)
	return s
}

const pollInterval = 50 * time.Millisecond

// waitFor fails if a program of the server ends first, or if it takes far longer than even a busy machine needs.
func (s *server) waitFor(t testing.TB, what string, isDone func() bool) {
	t.Helper()
	for deadline := time.After(5 * time.Minute); !isDone(); {
		select {
		case program := <-s.exited:
			t.Fatalf("%s exited:\n%s", program, s.logTail(program))
		case <-deadline:
			t.Fatalf("%s did not become ready:\n%s", what, s.logTail("kube-apiserver"))
		case <-time.After(pollInterval):
		}
	}
}

// kubectl returns a command that runs the kubectl of the server's release against it.
func (s *server) kubectl(t testing.TB, args ...string) *exec.Cmd {
	t.Helper()
	command := exec.Command(s.program(t, "kubectl"), args...)
	command.Env = []string{"KUBECONFIG=" + s.file("kubeconfig"), "HOME=" + s.dir}
	return command
}

func (s *server) file(name string) string { return filepath.Join(s.dir, name) }

func (s *server) program(t testing.TB, name string) string {
	t.Helper()
	return toolPath(t, "kubernetes-"+s.version.String(), name)
}

// start runs a program until the test ends.
func (s *server) start(t testing.TB, program string, args ...string) {
	t.Helper()
	log, err := os.Create(s.file(program + ".log"))
	if err != nil {
		t.Fatal(err)
	}
	defer log.Close()
	command := exec.CommandContext(t.Context(), s.program(t, program), args...)
	command.Env = []string{"GOGC=400"} // less collecting, and none of the caller's ETCD_* and proxy settings
	command.Stdout, command.Stderr, command.SysProcAttr = log, log, diesWithTests()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() {
		_ = command.Wait() // it never ends well: the test's context kills it
		s.exited <- program
	})
	t.Cleanup(running.Wait)
}

func (s *server) logTail(program string) []byte {
	log, _ := os.ReadFile(s.file(program + ".log"))
	return log[max(0, len(log)-4000):]
}

func (s *server) writeCredentials(t testing.TB) {
	t.Helper()
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range map[string][]byte{
		"accounts.key": pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
		"tokens.csv":   fmt.Appendf(nil, "%s,admin,admin,system:masters\n", s.token),
		"kubeconfig": fmt.Appendf(nil, `apiVersion: v1
kind: Config
current-context: e2e
contexts: [{name: e2e, context: {cluster: e2e, user: admin}}]
clusters: [{name: e2e, cluster: {server: %q, certificate-authority: apiserver.crt}}]
users: [{name: admin, user: {token: %q}}]
`, s.url, s.token),
	} {
		if err := os.WriteFile(s.file(name), content, 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

// isReady connects with the certificate that the server makes for itself, once that exists.
func (s *server) isReady() bool {
	certificate, _ := os.ReadFile(s.file("apiserver.crt"))
	roots := x509.NewCertPool()
	if !roots.AppendCertsFromPEM(certificate) {
		return false
	}
	s.client = &http.Client{
		Timeout:   time.Minute,
		Transport: &http.Transport{TLSClientConfig: &tls.Config{RootCAs: roots}, MaxIdleConnsPerHost: 8},
	}
	for _, path := range []string{"/readyz", "/api/v1/namespaces/default", "/api/v1/namespaces/kube-system"} {
		if answer, err := s.request(http.MethodGet, path, nil); err != nil || !answer.accepted() {
			s.client.CloseIdleConnections()
			return false
		}
	}
	return true
}

func freePorts(t testing.TB, count int) []string {
	t.Helper()
	var ports []string
	for range count {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			t.Fatal(err)
		}
		defer listener.Close() // only at the end, so that the ports differ
		ports = append(ports, strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
	}
	return ports
}
