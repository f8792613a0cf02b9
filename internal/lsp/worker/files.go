package worker

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io/fs"
	"os"
	"path/filepath"

	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/lsp/protocol"
)

// Buffers holds the texts that the editor has open, by absolute path.
type Buffers map[string]*protocol.Text

// files is the disk, with the editor's buffers laid over it.
type files struct{ buffers Buffers }

// sync takes new texts, and nil for a file that was closed.
func (f *files) sync(changed map[string]*string) {
	for path, content := range changed {
		if content == nil {
			delete(f.buffers, path)
		} else {
			f.buffers[path] = protocol.NewText(*content)
		}
	}
}

func (f *files) read(path string) ([]byte, error) {
	if text := f.buffers[path]; text != nil {
		return []byte(text.Body()), nil
	}
	// A pipe or a device could block for ever, or be the worker's own input.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() && !info.IsDir() {
		return nil, &fs.PathError{Op: "read", Path: path, Err: errors.New("it is not a regular file")}
	}
	return layer.ReadFile(path)
}

// A stamp changes whenever a file or a directory's list does. It is zero for one that is missing.
type stamp struct {
	buffer         *protocol.Text
	size, modified int64
}

func (f *files) stamp(path string) stamp {
	if text := f.buffers[path]; text != nil {
		return stamp{buffer: text}
	}
	info, err := os.Stat(path)
	if err != nil {
		return stamp{}
	}
	return stamp{size: info.Size(), modified: info.ModTime().UnixNano()}
}

// treeStamp changes whenever a file on disk below dir does.
func treeStamp(dir string) uint64 {
	hash := fnv.New64a()
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error {
		if info, err := os.Stat(filepath.Join(dir, name)); err == nil {
			fmt.Fprintln(hash, name, info.Size(), info.ModTime().UnixNano())
		}
		return nil // what cannot be read has no stamp
	})
	return hash.Sum64()
}
