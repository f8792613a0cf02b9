package layer

import (
	"os"

	"addgen.dev/addgen/internal/document"
)

// ReadFile reads as much of a file or pipe as it takes to parse a layer or to refuse it as too large.
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return document.Read(file, document.MaxSize)
}
