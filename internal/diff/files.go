package diff

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"addgen.dev/addgen/internal/output"
)

// maxFileSize is far above an instance's, because one listing can hold a whole cluster.
const maxFileSize = 64 << 20

// A file is UTF-8 with plain line feeds.
type file struct {
	name string
	text []byte
}

// isExported reports whether a directory itself holds a file of addgen's. What cannot be read holds none.
func isExported(dir string) bool {
	entries, _ := os.ReadDir(dir)
	return slices.ContainsFunc(entries, func(entry fs.DirEntry) bool {
		if !isManifest(dir, entry) {
			return false
		}
		manifests, _ := openFile(filepath.Join(dir, entry.Name()))
		return output.HasHeader(manifests.text)
	})
}

// readDirectory reads the manifests in dir and below it. It enters no linked directory, so it cannot go in circles.
func readDirectory(dir string) ([]file, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []file
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if isManifest(dir, entry) {
			manifests, err := openFile(path)
			if err != nil {
				return nil, err
			}
			files = append(files, manifests)
		} else if entry.IsDir() && !isHidden(entry.Name()) {
			below, err := readDirectory(path)
			if err != nil {
				return nil, err
			}
			files = append(files, below...)
		}
	}
	return files, nil
}

func isHidden(name string) bool { return strings.HasPrefix(name, ".") }

func isManifest(dir string, entry fs.DirEntry) bool {
	name := strings.ToLower(entry.Name())
	extension := filepath.Ext(name)
	return (extension == ".yaml" || extension == ".yml" || extension == ".json") &&
		!isHidden(name) && name != "kustomization"+extension && typeOf(dir, entry).IsRegular()
}

// typeOf follows a link.
func typeOf(dir string, entry fs.DirEntry) fs.FileMode {
	if entry.Type()&fs.ModeSymlink != 0 {
		if info, err := os.Stat(filepath.Join(dir, entry.Name())); err == nil {
			return info.Mode()
		}
	}
	return entry.Type()
}

func openFile(path string) (file, error) {
	stream, err := os.Open(path)
	if err != nil {
		return file{}, err
	}
	defer stream.Close()
	info, err := stream.Stat()
	if err != nil {
		return file{}, err
	}
	return readFile(path, stream, min(info.Size(), maxFileSize))
}

func readFile(name string, stream io.Reader, expectedSize int64) (file, error) {
	content := bytes.NewBuffer(make([]byte, 0, expectedSize+bytes.MinRead))
	if _, err := content.ReadFrom(io.LimitReader(stream, maxFileSize+1)); err != nil {
		return file{}, err
	}
	if content.Len() > maxFileSize {
		return file{}, fmt.Errorf("%s is larger than %d MiB; split it into a directory of files", name, maxFileSize>>20)
	}
	text := content.Bytes()
	if bytes.HasPrefix(text, []byte(output.Header)) && !bytes.ContainsRune(text, '\r') {
		return file{name, text}, nil // a fleet's files need no copy
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), text)
	return file{name, bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n"))}, err
}
