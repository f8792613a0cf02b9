package api

import (
	"slices"
	"strings"
	"testing"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

func objectOf(apiVersion, kind string) kube.Object {
	return kube.Object{"apiVersion": apiVersion, "kind": kind}
}

func TestLifetimes(t *testing.T) {
	for _, test := range []struct {
		apiVersion, kind string
		want             Lifetime
		optional         bool
	}{
		{"v1", "Pod", Lifetime{}, false},
		{"storage.k8s.io/v1", "CSIDriver", Lifetime{18, 0}, false},
		{"storage.k8s.io/v1beta1", "CSIDriver", Lifetime{14, 22}, false},
		{"policy/v1", "PodDisruptionBudget", Lifetime{21, 0}, false},
		{"policy/v1beta1", "PodSecurityPolicy", Lifetime{10, 25}, false},
		{"extensions/v1beta1", "Deployment", Lifetime{1, 16}, false},
		{"apiextensions.k8s.io/v1", "CustomResourceDefinition", Lifetime{16, 0}, false},
		{"apiregistration.k8s.io/v1", "APIService", Lifetime{10, 0}, false},
		{"flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema", Lifetime{26, 32}, false},
		{"storage.k8s.io/v1beta1", "VolumeAttributesClass", Lifetime{31, 37}, true},
		{"batch/v2alpha1", "CronJob", Lifetime{0, 21}, true},
	} {
		kind, ok := KindOf(objectOf(test.apiVersion, test.kind))
		if !ok || kind.Lifetime != test.want || kind.Optional != test.optional {
			t.Errorf("%s %s: got %+v, want %v with optional %v", test.apiVersion, test.kind, kind, test.want, test.optional)
		}
	}
}

// A module that moves its types must not look like a stable API's removal.
func TestStableKindsAreNeverRemoved(t *testing.T) {
	for _, name := range KindNames() {
		for _, kind := range Kinds(name) {
			if strings.HasSuffix(kind.APIVersion, "v1") && kind.Until != 0 {
				t.Errorf("%s %s ends in 1.%d", kind.APIVersion, name, kind.Until)
			}
		}
	}
}

func TestTablesEndAtNewest(t *testing.T) {
	latest := 0
	for line := range strings.Lines(string(typeTable)) {
		latest = max(latest, parseRow(line).lifetime().Since)
	}
	if latest != Newest.Minor {
		t.Errorf("the newest field is of 1.%d, and Newest is %s", latest, Newest)
	}
}

func TestEveryTypeAndFieldIsFound(t *testing.T) {
	forms := []Form{Any, String, Bool, Int32, Int64, Float, IntOrString, Quantity, Bytes, Time, MicroTime}
	for heading := range typeTable.headings() {
		typ := typeNamed(heading)
		fields := typ.all()
		if len(fields) == 0 {
			t.Errorf("%s is not found", heading)
		}
		for i := range fields {
			field := &fields[i]
			if typ.Field(field.Name, kube.Version{Minor: field.Since}) != field {
				t.Errorf("%s.%s is not found, or overlaps another definition", heading, field.Name)
			}
			inner := field.Type()
			for inner.Elem != nil {
				inner = inner.Elem
			}
			if field.row.typ != "" && inner.name == "" && !slices.Contains(forms, inner.Form) {
				t.Errorf("%s.%s has the unknown type %s", heading, field.Name, field.row.typ)
			}
		}
	}
	for _, heading := range []string{"", "A", "Pods", "zzz", "\tv1", "# Code"} {
		if kinds := Kinds(heading); kinds != nil {
			t.Errorf("Kinds(%q) = %v", heading, kinds)
		}
	}
}

func TestNamespaced(t *testing.T) {
	for id, want := range map[kube.ID][2]bool{
		{Kind: "Secret"}: {true, true},
		{Group: "storage.k8s.io", Kind: "StorageClass"}: {false, true},
		{Group: "example.com", Kind: "Secret"}:          {false, false},
	} {
		if namespaced, known := Namespaced(id); [2]bool{namespaced, known} != want {
			t.Errorf("Namespaced(%#v) = %v, %v", id, namespaced, known)
		}
	}
}

// Upstream defines two of these choices by constants of another package.
func TestEnumHasBorrowedChoices(t *testing.T) {
	addressType, _ := TypeOf(objectOf("discovery.k8s.io/v1", "EndpointSlice")).At(data.Keys("addressType"), Newest)
	if choices := addressType.Names(Newest); !slices.Equal(choices, []string{"FQDN", "IPv4", "IPv6"}) {
		t.Errorf("addressType has the choices %q", choices)
	}
}

func TestPaths(t *testing.T) {
	pod, container := objectOf("v1", "Pod"), data.Keys("spec", "containers").Index(0)
	_, ports := TypeOf(pod).At(container.Key("ports"), Oldest)
	if keys, _ := ports.ListKeys(); !slices.Equal(keys, []string{"containerPort", "protocol"}) {
		t.Errorf("ports have the list keys %q", keys)
	}
	if key, merges := ports.MergeKey(); key != "containerPort" || !merges {
		t.Errorf("ports merge by %q, %v", key, merges)
	}
	cpu := container.Key("resources", "limits", "cpu")
	if !IsQuantity(pod, cpu, Newest) || IsQuantity(pod, container.Key("image"), Newest) || IsQuantity(objectOf("example.com/v1", "Pod"), cpu, Newest) {
		t.Error("only a built-in kind's limit is a quantity")
	}
}
