package memo

import (
	"regexp"
	"sync"
)

// Regexp compiles a pattern on first use, so that a run which never needs it starts sooner.
func Regexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
