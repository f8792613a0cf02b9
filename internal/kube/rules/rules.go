// Package rules knows what the API server demands of an object beyond its
// fields and their types: names, ranges, required fields and fields that depend on each other.
//
// An error is something that the server refuses. What it accepts with a warning,
// or accepts in a workload whose pods would then be refused or run wrongly, is a warning.
package rules

import (
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
)

// Check returns the object's problems on a cluster of the given version, with
// paths relative to the object. An unset field counts as the server's default,
// and a value of the wrong type is passed over.
func Check(object kube.Object, version kube.Version) []diag.Problem {
	root := &field{review: &review{minor: version.Minor}, value: object}
	checkMetadata(root.get("metadata"), kube.Identify(object))
	return root.review.problems
}
