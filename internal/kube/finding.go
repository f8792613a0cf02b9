package kube

import (
	"fmt"
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
)

// A Finding is a problem of one of the objects that are checked together. Its path is relative to that object.
type Finding struct {
	// Member is the object's index.
	Member int
	// Other is the index of a second object that takes part, or NoMember.
	Other int
	// OtherPaths lead to the values that take part in the second object. One is to blame if the user set it and none in the first.
	OtherPaths []data.Path
	// Facts name the cluster facts that the finding rests on, such as nodePools.
	Facts []string
	diag.Problem
}

// NoMember stands for the index of no object.
const NoMember = -1

// Errorf returns an error at a path in an object.
func Errorf(code diag.Code, path data.Path, format string, args ...any) diag.Problem {
	return diag.Problem{Severity: diag.Error, Code: code, Path: path, Message: fmt.Sprintf(format, args...)}
}

// Warnf returns a warning at a path in an object.
func Warnf(code diag.Code, path data.Path, format string, args ...any) diag.Problem {
	return diag.Problem{Severity: diag.Warning, Code: code, Path: path, Message: fmt.Sprintf(format, args...)}
}

// ShortName names a value by the last two keys of its path. It leaves out
// indexes, which count in the final object and not in the user's patch.
func ShortName(path data.Path) string {
	start := len(path)
	for keys := 0; start > 0 && keys < 2; {
		start--
		if !path[start].InList {
			keys++
		}
	}
	return WithoutIndexes(path[start:])
}

// WithoutIndexes writes a path with [] for each index.
func WithoutIndexes(path data.Path) string {
	path = slices.Clone(path)
	for i := range path {
		path[i].Index = 0
	}
	return strings.ReplaceAll(path.String(), "[0]", "[]")
}
