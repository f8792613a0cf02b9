package layer

import (
	"io"
	"os"

	"addgen.dev/addgen/internal/document"
)

// ReadFile reads a file or pipe with [ReadAll].
func ReadFile(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return ReadAll(file)
}

// ReadAll reads as much as it takes to parse a layer or to refuse it as too large.
func ReadAll(r io.Reader) ([]byte, error) {
	return io.ReadAll(io.LimitReader(r, document.MaxSize+1))
}
