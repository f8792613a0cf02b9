package crd_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/crd"
	"addgen.dev/addgen/internal/kube/kubetest"
)

func schemaWith(t *testing.T, minor int, spec string) *crd.Schema {
	text := "{type: object, properties: {spec: {" + strings.ReplaceAll(spec, "rules:", "x-kubernetes-validations:") + "}}}"
	return crd.New(kubetest.Parse(t, text), kube.Version{Minor: minor})
}

func TestProblems(t *testing.T) {
	const (
		pairs = `type: array, items: {type: string, maxLength: 99}, rules: [{rule: "self.all(a, self.all(b, a.contains(b)))"}]`
		cidr  = "type: string, maxLength: 40, rules: [{rule: isCIDR(self)}]"
		rule  = "error[invalid-object] properties.spec.x-kubernetes-validations[0]."
	)
	for _, test := range []struct {
		minor      int
		spec, want string
	}{
		{34, "type: object, rules: [{rule: self.size > 1}]", rule + "rule: the rule does not compile: undefined field 'size'"},
		{34, "type: integer, rules: [{rule: self + 1}]", rule + "rule: the rule does not compile: cel expression must evaluate to a bool"},
		{24, "type: integer, rules: [{rule: self + 1}]", ""},
		{34, "type: integer, rules: [{rule: self > 1, messageExpression: self}]", rule + "messageExpression: ...must evaluate to a string"},
		{34, "type: object, rules: [{rule: 'true', fieldPath: .size}]", rule + "fieldPath: ..."},
		{34, "type: integer, rules: [{rule: self > 1, optionalOldSelf: true}]", rule + "optionalOldSelf: ..."},
		{34, "type: array, items: {type: integer, rules: [{rule: self == oldSelf}]}", "error...a rule cannot use oldSelf within ..."},
		{30, cidr, rule + "rule: the rule does not compile: undeclared reference to 'isCIDR'...; it needs Kubernetes 1.31"},
		{31, cidr, ""},
		{34, pairs, rule + "rule: the rule could cost over 100 times as much as the server allows; bound ..."},
		{34, pairs + ", maxItems: 50", ""},
		{34, "type: array, maxItems: 10, items: {" + pairs + ", maxItems: 50}", "error... the rule could cost 4.1 times ..."},
		{34, "x-kubernetes-preserve-unknown-fields: true, rules: [{rule: 'true'}]", "error... a value of no certain type cannot have rules..."},
		{34, "type: array, rules: [{rule: 'true'}]", ""}, // the lack of items is the mistake
	} {
		t.Run(test.spec, func(t *testing.T) {
			kubetest.ExpectProblems(t, schemaWith(t, test.minor, test.spec).Problems, test.want)
		})
	}
}

const pool = `type: object, properties: {
		min: {type: integer, default: 1}, max: {type: integer, rules: [{rule: self == oldSelf}]}, min-age: {type: string, maxLength: 9},
		note: {type: string, nullable: true},
		id: {type: string, rules: [{rule: "oldSelf.hasValue() || self != 'old'", optionalOldSelf: true, message: only an update can keep this id.}]},
		zones: {type: array, maxItems: 9, items: {type: string, maxLength: 9}, rules: [{rule: "self.all(z, z != 'any')"}]},
		sizes: {type: object, maxProperties: 9, additionalProperties: {type: integer, rules: [{rule: self > 0, messageExpression: "'not ' + 'positive'"}]}}},
	rules: [
		{rule: "!has(self.max) || self.min <= self.max", message: min exceeds max, fieldPath: .max},
		{rule: "!has(self.min__dash__age) || duration(self.min__dash__age) > duration('0s')"}]`

func TestCheck(t *testing.T) {
	schema := schemaWith(t, 34, pool)
	kubetest.ExpectProblems(t, schema.Problems, "")
	for spec, want := range map[string]string{
		"max: 1, min-age: 1h, zones: [a], sizes: {a: 1}, id: new": "",

		"max: 0":              "error[invalid-object] spec.max: spec breaks a rule of its CRD: min exceeds max; the rule is !has(self.max) || self.min <= self.max",
		"min: null, max: 0.0": "error[invalid-object] spec.max: ...min exceeds max...",
		"min-age: soon":       "error[invalid-object] spec.min-age: spec makes a rule of its CRD fail with ...",
		"id: old":             "error[invalid-object] spec.id: spec.id breaks a rule of its CRD: only an update can keep this id; ...",
		"zones: [a, any, b]":  "error[invalid-object] spec.zones[1]: spec.zones breaks this rule of its CRD: self.all(z, z != 'any')",
		"sizes: {a: 1, b: 0}": "error[invalid-object] spec.sizes.b: sizes.b breaks a rule of its CRD: not positive; the rule is self > 0",
	} {
		t.Run(spec, func(t *testing.T) {
			written := kubetest.Parse(t, "{spec: {"+spec+"}}")
			kubetest.ExpectProblems(t, schema.Check(schema.Default(written), written, nil), want)
		})
	}
}

func TestARulesWordsShowNoCredential(t *testing.T) {
	schema := schemaWith(t, 34, `type: object, properties: {user: {type: string, maxLength: 9}, password: {type: string, maxLength: 9}},
		rules: [{rule: size(self.password) > 8, messageExpression: "self.password + ' is too short for ' + self.user"}]`)
	resource := kubetest.Parse(t, "{spec: {user: ann, password: hunter2}}")
	kubetest.ExpectProblems(t, schema.Check(resource, resource, nil), "error[invalid-object] spec.password: spec breaks a rule of its CRD: *** is too short for ann; ...")
}

func TestAKnownErrorSilencesOnlyTheRulesAroundIt(t *testing.T) {
	known := []diag.Problem{kube.Errorf(diag.InvalidObject, data.Keys("spec", "min"), "not a number")}
	resource := kubetest.Parse(t, "{spec: {min: one, max: 0, zones: [any]}}")
	problems := schemaWith(t, 34, pool).Check(resource, resource, known)
	kubetest.ExpectProblems(t, problems, "error[invalid-object] spec.zones[0]: ...")
}

func TestEvaluationStopsAtTheServersBudget(t *testing.T) {
	schema := schemaWith(t, 34, `type: array, maxItems: 1000, items: {type: integer}, rules: [{rule: "self.all(a, self.all(b, a == b))"}]`)
	resource := kubetest.Parse(t, fmt.Sprintf("{spec: [%s]}", strings.Repeat("1,", 1000)))
	kubetest.ExpectProblems(t, schema.Check(resource, resource, nil), "error[invalid-object] spec: spec is too large for the server to check ...")
}

func TestDefaultLeavesItsInputAlone(t *testing.T) {
	const written = "{spec: {max: null, note: null}}"
	resource := kubetest.Parse(t, written)
	for want, got := range map[string]kube.Object{"{spec: {min: 1, note: null}}": schemaWith(t, 34, pool).Default(resource), written: resource} {
		if diff := cmp.Diff(kubetest.Parse(t, want), got); diff != "" {
			t.Error(diff)
		}
	}
}
