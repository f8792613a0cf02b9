package instance

import (
	"io"
	"os"

	"addgen.dev/addgen/internal/diag"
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

// ReadSource reads the file that a command line names, or stdin if the name is "-".
func ReadSource(name string, stdin io.Reader) (*diag.Source, error) {
	var text []byte
	var err error
	if name == "-" {
		text, err = ReadAll(stdin)
	} else {
		text, err = ReadFile(name)
	}
	return diag.NewSource(name, text), err
}
