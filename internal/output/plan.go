package output

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// A plan is all that an export does to one cluster's directory.
type plan struct {
	cluster string
	// isNew is set if the directory does not exist yet.
	isNew bool

	write     []File
	unchanged int
	// restrict names unchanged files whose mode is too open for a secret.
	restrict []string
	stale    []string
	// leftovers are the temporary files of a run that was killed.
	leftovers []string
	conflicts []Conflict
}

// A planner compares one cluster's files with its directory, and changes nothing.
type planner struct {
	plan
	*scratch
	options Options
	dir     *os.Root
	entries map[string]fs.DirEntry
}

// scratch is memory that a goroutine uses for one file after another.
type scratch struct {
	existing bytes.Buffer
	wanted   []byte
}

func planCluster(root *os.Root, cluster Cluster, options Options, memory *scratch) (plan, error) {
	p := planner{plan: plan{cluster: cluster.Name}, scratch: memory, options: options}
	switch info, err := root.Lstat(cluster.Name); {
	case errors.Is(err, fs.ErrNotExist):
		p.isNew = true
	case err != nil:
		return plan{}, err
	case !info.IsDir():
		p.refuse("", describeMode(info.Mode())+", not a directory")
		return p.plan, nil
	default:
		if p.dir, err = root.OpenRoot(cluster.Name); err != nil {
			return plan{}, err
		}
		defer p.dir.Close()
		if p.entries, err = list(p.dir); err != nil {
			return plan{}, err
		}
	}
	err := p.planFiles(cluster.Files)
	return p.plan, err
}

func list(dir *os.Root) (map[string]fs.DirEntry, error) {
	entries, err := fs.ReadDir(dir.FS(), ".")
	byName := make(map[string]fs.DirEntry, len(entries))
	for _, entry := range entries {
		byName[entry.Name()] = entry
	}
	return byName, err
}

func (p *planner) planFiles(files []File) error {
	var resources []string
	for _, file := range files {
		name := file.Name + Extension
		if name == kustomizationFile || slices.Contains(resources, name) {
			return fmt.Errorf("an addon cannot be named %q, because addgen uses %s for something else", file.Name, name)
		}
		resources = append(resources, name)
		if err := p.planFile(file); err != nil {
			return err
		}
	}
	kept, err := p.planOthers(resources)
	if err != nil {
		return err
	}
	return p.planKustomization(append(resources, kept...))
}

func (p *planner) planFile(file File) error {
	name := file.Name + Extension
	entry, exists := p.entries[name]
	if !exists {
		p.write = append(p.write, file)
		return nil
	}
	if !entry.Type().IsRegular() {
		p.refuse(name, describeMode(entry.Type()))
		return nil
	}
	existing, err := p.read(name)
	if err != nil {
		return err
	}
	p.wanted = file.appendTo(p.wanted[:0])
	switch {
	case bytes.Equal(existing, p.wanted):
		p.unchanged++
		if file.Secret {
			return p.planMode(entry)
		}
	case isEncrypted(existing) && !isEncrypted(p.wanted): // an extra object may itself have come from SOPS
		p.refuse(name, "encrypted with SOPS")
	case !HasHeader(existing):
		p.refuse(name, "a file that addgen did not write")
	default:
		p.write = append(p.write, file)
	}
	return nil
}

func (p *planner) planMode(entry fs.DirEntry) error {
	info, err := entry.Info()
	if err == nil && info.Mode().Perm()&^secretMode != 0 {
		p.restrict = append(p.restrict, entry.Name())
	}
	return err
}

// planOthers sorts out the files that this run does not write, and returns
// those of addgen's that stay.
func (p *planner) planOthers(written []string) (kept []string, err error) {
	for name, entry := range p.entries {
		if !entry.IsDir() && isTemporary(name) {
			p.leftovers = append(p.leftovers, name)
		}
		if name == kustomizationFile || slices.Contains(written, name) {
			continue
		}
		content, err := p.readOwn(name)
		asked := len(p.options.Addons) == 0 || slices.Contains(p.options.Addons, AddonOf(name))
		switch {
		case err != nil:
			return nil, err
		case content == nil:
		case asked && !isEncrypted(content):
			p.stale = append(p.stale, name)
		default:
			kept = append(kept, name)
		}
	}
	return kept, nil
}

// planKustomization also keeps an existing list right when only some addons are exported.
func (p *planner) planKustomization(resources []string) error {
	content, err := p.readOwn(kustomizationFile)
	if err != nil {
		return err
	}
	exists := content != nil
	if wanted := p.options.Kustomization || exists && len(p.options.Addons) > 0; !wanted || len(resources) == 0 {
		if exists {
			p.stale = append(p.stale, kustomizationFile)
		}
		return nil
	}
	slices.Sort(resources)
	file, err := kustomization(resources)
	if err != nil {
		return err
	}
	return p.planFile(file)
}

// readOwn returns the content of a file that addgen wrote, and nil for anything else.
func (p *planner) readOwn(name string) ([]byte, error) {
	if entry, exists := p.entries[name]; !exists || !entry.Type().IsRegular() || !strings.HasSuffix(name, Extension) {
		return nil, nil
	}
	content, err := p.read(name)
	if err != nil || !HasHeader(content) {
		return nil, err
	}
	return content, nil
}

// read returns content that is valid until the next call.
func (p *planner) read(name string) ([]byte, error) {
	file, err := p.dir.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	p.existing.Reset()
	_, err = p.existing.ReadFrom(file)
	return p.existing.Bytes(), err
}

func (p *planner) refuse(name, reason string) {
	p.conflicts = append(p.conflicts, Conflict{filepath.Join(p.cluster, name), reason})
}

func describeMode(mode fs.FileMode) string {
	switch {
	case mode&fs.ModeSymlink != 0:
		return "a link"
	case mode.IsDir():
		return "a directory"
	case mode.IsRegular():
		return "a file"
	}
	return "a special file"
}
