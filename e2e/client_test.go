//go:build e2e

package e2e

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"testing"

	kjson "k8s.io/apimachinery/pkg/util/json"
	kyaml "k8s.io/apimachinery/pkg/util/yaml"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// An answer is what the server made of a request.
type answer struct {
	status int
	// message is the reason for a refusal.
	message  string
	warnings []string
	// body is the object as the server would store it, defaults included.
	body data.Map
}

func (a answer) accepted() bool { return a.status < http.StatusMultipleChoices }

const (
	applyQuery  = "?fieldManager=e2e&fieldValidation=Strict"
	dryRunQuery = applyQuery + "&dryRun=All"
)

// apply stores an object as `kubectl apply --server-side --validate=strict` does.
func (s *server) apply(t testing.TB, object kube.Object) answer {
	t.Helper()
	return s.send(t, http.MethodPatch, object, applyQuery)
}

// dryRun is apply with --dry-run=server.
func (s *server) dryRun(t testing.TB, object kube.Object) answer {
	t.Helper()
	return s.send(t, http.MethodPatch, object, dryRunQuery)
}

// mustApply is apply for an object that has to be accepted.
func (s *server) mustApply(t testing.TB, object kube.Object) {
	t.Helper()
	if answer := s.apply(t, object); !answer.accepted() {
		t.Fatalf("Kubernetes %s refuses %s: %s", s.version, kube.Identify(object), answer.message)
	}
}

// send is exchange for a test that cannot go on without an answer.
func (s *server) send(t testing.TB, method string, object kube.Object, query string) answer {
	t.Helper()
	answer, err := s.exchange(method, object, query)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

// exchange addresses a request to the object. What kubectl would refuse before
// sending, such as a kind that the server lacks, is a refusal here too.
func (s *server) exchange(method string, object kube.Object, query string) (answer, error) {
	id, apiVersion := kube.Identify(object), data.Get[string](object, "apiVersion")
	resource, err := s.discover(apiVersion, id.Kind)
	if resource.name == "" {
		return answer{status: http.StatusNotFound, message: fmt.Sprintf("no matches for kind %q in version %q", id.Kind, apiVersion)}, err
	}
	segments := []string{resource.name, id.Name}
	if resource.namespaced {
		segments = append([]string{"namespaces", cmp.Or(id.Namespace, "default")}, segments...)
	} else if id.Namespace != "" {
		object = data.With(object, data.Keys("metadata", "namespace"), "").(kube.Object)
	}
	for i, segment := range segments {
		if segment == "" || segment == "." || segment == ".." || strings.ContainsAny(segment, "/%") {
			return answer{status: http.StatusBadRequest, message: fmt.Sprintf("invalid name %q", segment)}, nil
		}
		segments[i] = url.PathEscape(segment)
	}
	path := apiPath(apiVersion) + "/" + strings.Join(segments, "/")
	if method != http.MethodPatch {
		return s.request(method, path+query, nil)
	}
	return s.request(method, path+query, object)
}

type resource struct {
	name       string
	namespaced bool
}

// discover returns the resource of a kind, which has no name if the server lacks it.
func (s *server) discover(apiVersion, kind string) (resource, error) {
	if known, ok := s.resources.Load(apiVersion + " " + kind); ok {
		return known.(resource), nil
	}
	list, err := s.request(http.MethodGet, (&url.URL{Path: apiPath(apiVersion)}).EscapedPath(), nil)
	for _, item := range data.Items[data.Map](list.body, "resources") {
		found := resource{data.Get[string](item, "name"), data.Get[bool](item, "namespaced")}
		if item["kind"] == kind && !strings.Contains(found.name, "/") && list.body["groupVersion"] == apiVersion {
			s.resources.Store(apiVersion+" "+kind, found)
			return found, nil
		}
	}
	return resource{}, err
}

func apiPath(apiVersion string) string {
	if strings.Contains(apiVersion, "/") {
		return "/apis/" + apiVersion
	}
	return "/api/" + apiVersion
}

// open sends a request, whose body may be nil.
func (s *server) open(method, path string, body kube.Object) (*http.Response, error) {
	var text string
	if body != nil {
		text = compact(body)
	}
	request, err := http.NewRequest(method, s.url+path, strings.NewReader(text))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Authorization", "Bearer "+s.token)
	if method == http.MethodPatch {
		request.Header.Set("Content-Type", "application/apply-patch+yaml")
	}
	return s.client.Do(request)
}

// mustRequest is request for a test that cannot go on without an answer.
func (s *server) mustRequest(t testing.TB, method, path string, body kube.Object) answer {
	t.Helper()
	answer, err := s.request(method, path, body)
	if err != nil {
		t.Fatal(err)
	}
	return answer
}

func (s *server) request(method, path string, body kube.Object) (answer, error) {
	response, err := s.open(method, path, body)
	if err != nil {
		return answer{}, err
	}
	defer response.Body.Close()
	text, err := io.ReadAll(response.Body)
	result := answer{status: response.StatusCode, warnings: response.Header.Values("Warning")}
	_ = kjson.Unmarshal(text, &result.body) // health checks and unknown paths answer in plain text
	if !result.accepted() {
		result.message = cmp.Or(data.Get[string](result.body, "message"), string(text))
	}
	return result, err
}

// parseObjects reads a stream of manifests as kubectl does.
func parseObjects(t testing.TB, manifests string) []kube.Object {
	t.Helper()
	var objects []kube.Object
	for decoder := kyaml.NewYAMLToJSONDecoder(strings.NewReader(manifests)); ; {
		var document json.RawMessage
		if err := decoder.Decode(&document); errors.Is(err, io.EOF) {
			return objects
		} else if err != nil {
			t.Fatal(err)
		}
		if len(document) == 0 {
			continue
		}
		var object kube.Object
		if err := kjson.Unmarshal(document, &object); err != nil {
			t.Fatal(err)
		}
		objects = append(objects, object)
	}
}
