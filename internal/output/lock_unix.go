//go:build unix

package output

import (
	"os"

	"github.com/gofrs/flock"
)

// lockOf locks the directory itself, which leaves no file to be committed or applied.
func lockOf(dir string) *flock.Flock { return flock.New(dir, flock.SetFlag(os.O_RDONLY)) }
