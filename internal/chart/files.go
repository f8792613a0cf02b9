package chart

import (
	"archive/tar"
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"helm.sh/helm/v4/pkg/ignore"
)

// The limits of one chart with its subcharts, unpacked, and of what it renders.
const (
	maxSize    = 64 << 20
	maxEntries = 50_000
)

const metadataFile = "Chart.yaml"

var errTooLarge = fmt.Errorf("it unpacks to more than %d MiB or %d files", maxSize>>20, maxEntries)

// A File is a file of a chart. Its name starts at the chart's top, with slashes.
type File struct {
	Name string
	Data []byte
}

// A reader reads one chart's files within the limits. Helm's own would follow
// links out of a directory, and give each nested archive a limit of its own.
type reader struct {
	size, entries int64
	files         []File
	// only is the one file that is wanted, or "".
	only string
	// top is the directory that holds the files of the archive that is being read.
	top string
}

// readPath reads a chart's directory or archive.
func (r *reader) readPath(name string) error {
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return withoutPath(err)
	case info.IsDir():
		return r.readDirectory(name)
	case !info.Mode().IsRegular():
		return errors.New("it is neither a directory nor an archive")
	case info.Size() > maxSize:
		return errTooLarge
	}
	file, err := os.Open(name)
	if err != nil {
		return withoutPath(err)
	}
	defer file.Close()
	return r.readArchive(file, "")
}

func withoutPath(err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		return cause.Err
	}
	return err
}

// count takes an entry of some size from what the limits leave.
func (r *reader) count(size int64) error {
	r.entries++
	if size > maxSize-r.size || r.entries > maxEntries {
		return errTooLarge
	}
	r.size += size
	return nil
}

func (r *reader) readDirectory(name string) error {
	root, err := os.OpenRoot(name)
	if err != nil {
		return withoutPath(err)
	}
	defer root.Close()
	rules := ignore.Empty()
	if _, err := root.Lstat(metadataFile); err != nil {
		return errors.New("it has no " + metadataFile)
	} else if r.only != "" {
		return r.readEntry(root, r.only, rules)
	}
	if info, err := root.Stat(ignore.HelmIgnore); err == nil && info.Mode().IsRegular() && info.Size() < maxSize {
		text, err := root.ReadFile(ignore.HelmIgnore)
		if err == nil {
			rules, err = ignore.Parse(bytes.NewReader(text))
		}
		if err != nil {
			return fmt.Errorf("%s: %w", ignore.HelmIgnore, withoutPath(err))
		}
	}
	rules.AddDefaults()
	return r.readEntry(root, ".", rules)
}

// readEntry follows links, as far as they stay inside root.
func (r *reader) readEntry(root *os.Root, name string, rules *ignore.Rules) error {
	info, err := root.Stat(name)
	if err != nil {
		if link, _ := root.Lstat(name); link == nil || link.Mode()&fs.ModeSymlink == 0 {
			return fmt.Errorf("%s: %w", name, withoutPath(err))
		} else if rules.Ignore(name, link) {
			return nil
		}
		return fmt.Errorf("the link %s leads to no file inside the chart; `helm package` makes an archive without links", name)
	}
	// In a project's copy, these would keep the chart out of its repository. A .git may also hold credentials.
	if rules.Ignore(name, info) || info.Name() == ".git" || info.Name() == ".gitignore" {
		return nil
	}
	if err := r.count(info.Size()); err != nil {
		return err
	}
	switch {
	case info.IsDir():
		entries, err := fs.ReadDir(root.FS(), name)
		for i := 0; err == nil && i < len(entries); i++ {
			err = r.readEntry(root, path.Join(name, entries[i].Name()), rules)
		}
		return err
	case !info.Mode().IsRegular():
		return fmt.Errorf("%s is not a regular file", name)
	}
	content, err := root.ReadFile(name)
	if err != nil {
		return fmt.Errorf("%s: %w", name, withoutPath(err))
	}
	r.files = append(r.files, File{name, content})
	return nil
}

// readArchive puts the files of the archive's top directory under dir.
func (r *reader) readArchive(packed io.Reader, dir string) error {
	const pointer = "version https://git-lfs"
	buffered := bufio.NewReader(packed)
	if start, _ := buffered.Peek(len(pointer)); string(start) == pointer {
		return errors.New("it is only a pointer of Git LFS; run `git lfs pull`")
	}
	unzipped, err := gzip.NewReader(buffered)
	if err != nil {
		return errors.New("it is not a gzipped tar archive, as `helm pull` and `helm package` make")
	}
	// Headers count too, since an archive can consist of nothing else.
	stream := &io.LimitedReader{R: unzipped, N: 2 * maxSize}
	archive := tar.NewReader(stream)
	r.top = ""
	for {
		header, err := archive.Next()
		if errors.Is(err, io.EOF) {
			// The checksum comes last.
			if _, err = io.Copy(io.Discard, stream); err == nil && stream.N > 0 {
				return nil
			}
		}
		if stream.N == 0 {
			return errTooLarge
		} else if err != nil {
			return damaged(err)
		}
		if err := r.readMember(archive, header, dir); err != nil || r.only != "" && len(r.files) > 0 {
			return err
		}
	}
}

func damaged(err error) error { return fmt.Errorf("the archive is damaged or cut short (%w)", err) }

func (r *reader) readMember(archive io.Reader, header *tar.Header, dir string) error {
	if err := r.count(header.Size); err != nil {
		return err
	}
	whole := strings.TrimPrefix(strings.ReplaceAll(header.Name, `\`, "/"), "./")
	// The tar of macOS adds a file ._NAME for each one's attributes.
	if header.Typeflag == tar.TypeDir || header.Typeflag == tar.TypeXGlobalHeader || strings.HasPrefix(path.Base(whole), "._") {
		return nil
	}
	top, name, inside := strings.Cut(whole, "/")
	switch r.top = cmp.Or(r.top, top); {
	case !inside || !fs.ValidPath(whole) || top != r.top:
		return fmt.Errorf("the archive's %q lies outside the chart's directory", header.Name)
	case header.Typeflag != tar.TypeReg:
		return fmt.Errorf("the archive's %q is not a regular file", header.Name)
	case r.only != "" && name != r.only:
		return nil
	}
	content := make([]byte, header.Size)
	if _, err := io.ReadFull(archive, content); err != nil {
		return damaged(err)
	}
	r.files = append(r.files, File{path.Join(dir, name), content})
	return nil
}

// unpackSubcharts returns the files with each archive of a subchart as a directory.
func (r *reader) unpackSubcharts() ([]File, error) {
	var unpacked []File
	for i := 0; i < len(r.files); i++ { //nolint:intrange // the list grows
		file := r.files[i]
		if !isSubchartArchive(file.Name) {
			unpacked = append(unpacked, file)
		} else if err := r.readArchive(bytes.NewReader(file.Data), file.Name+".d"); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	return unpacked, nil
}

func isSubchartArchive(name string) bool {
	rest, isSubchart := strings.CutPrefix(name, "charts/")
	if !isSubchart || strings.IndexAny(rest, "_.") == 0 {
		return false
	}
	if _, inner, isDirectory := strings.Cut(rest, "/"); isDirectory {
		return isSubchartArchive(inner)
	}
	return path.Ext(rest) == ".tgz"
}
