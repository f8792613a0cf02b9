package output

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"
)

// lockOf locks a temporary file that is named after the directory, since Windows locks only files.
func lockOf(dir string) *flock.Flock {
	if absolute, err := filepath.Abs(dir); err == nil {
		dir = absolute
	}
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	return flock.New(filepath.Join(os.TempDir(), fmt.Sprintf("addgen-%x.lock", sha256.Sum256([]byte(strings.ToLower(dir))))))
}
