package output

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

const (
	secretMode fs.FileMode = 0o600
	// temporarySuffix is an extension that no tool reads as a manifest.
	temporarySuffix = ".addgen-tmp"
)

// temporary names the file that is written in place of another.
func temporary(file File) string { return "." + file.Name + temporarySuffix }

func isTemporary(name string) bool {
	return strings.HasPrefix(name, ".") && strings.HasSuffix(name, temporarySuffix)
}

// stage writes the new content beside the old. This is the step that needs space.
func (p *plan) stage(root *os.Root, memory *scratch) error {
	if len(p.write)+len(p.leftovers) == 0 {
		return nil
	}
	if p.isNew {
		if err := root.Mkdir(p.cluster, 0o777); err != nil && !errors.Is(err, fs.ErrExist) {
			return err
		}
	}
	dir, err := root.OpenRoot(p.cluster)
	if err != nil {
		return err
	}
	defer dir.Close()
	if err := removeAll(dir, p.leftovers); err != nil {
		return err
	}
	for _, file := range p.write {
		mode := fs.FileMode(0o666)
		if file.Secret {
			mode = secretMode
		}
		memory.wanted = file.appendTo(memory.wanted[:0])
		if err := dir.WriteFile(temporary(file), memory.wanted, mode); err != nil {
			return renamed(err, file.Name+Extension)
		}
	}
	return nil
}

// renamed keeps a temporary name, which the user never sees, out of a message.
func renamed(err error, name string) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return &fs.PathError{Op: "write", Path: name, Err: pathErr.Err}
	}
	return err
}

// commit puts the staged files in place, and only then removes the stale ones.
func (p *plan) commit(root *os.Root) error {
	if len(p.write)+len(p.restrict)+len(p.stale) == 0 {
		return nil
	}
	dir, err := root.OpenRoot(p.cluster)
	if err != nil {
		return err
	}
	defer dir.Close()
	for _, file := range p.write {
		if err := dir.Rename(temporary(file), file.Name+Extension); err != nil {
			return err
		}
	}
	for _, name := range p.restrict {
		if err := dir.Chmod(name, secretMode); err != nil {
			return err
		}
	}
	return removeAll(dir, p.stale)
}

// discard undoes stage as far as it got. The error that led here is the one to report.
func (p *plan) discard(root *os.Root) {
	for _, file := range p.write {
		_ = root.Remove(filepath.Join(p.cluster, temporary(file)))
	}
	if p.isNew {
		_ = root.Remove(p.cluster)
	}
}

func removeAll(dir *os.Root, names []string) error {
	for _, name := range names {
		if err := dir.Remove(name); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}
