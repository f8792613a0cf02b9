package worker

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"addgen.dev/addgen/internal/pipeline"
	"addgen.dev/addgen/internal/workspace"
)

// addons keeps a pipeline, and in it the user's own addons and policies for as long as their files stay the same.
type addons struct {
	files *files

	pipeline *pipeline.Pipeline
	// projects holds the project that the pipeline has for each directory.
	projects map[string]projectDirs

	mutex sync.Mutex
	read  map[string]stamp
	// trees holds the stamp of all files under each project's schemas/, from before any was read.
	// A chart is read from the disk, and has too many files to look at with each keystroke.
	trees map[string]uint64
}

// projectDirs are those that hold the addons and the policies for some instances.
type projectDirs struct{ addons, policies string }

func newAddons(files *files, track func(file string) (done func())) *addons {
	a := &addons{files: files}
	a.pipeline = pipeline.New(pipeline.Options{Comments: true, Policies: true, Track: track, ProjectFS: func(dir string) fs.FS {
		a.noteTree(dir)
		project := projectFS{os.DirFS(dir), dir, a}
		project.note("cue.mod/module.cue") // the catalog has read it from disk
		return project
	}})
	a.reset()
	return a
}

// refresh forgets the user's addons if a file that the pipeline read has changed.
func (a *addons) refresh() {
	if a.isOutdated() {
		a.reset()
	}
}

func (a *addons) isOutdated() bool {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	for path, then := range a.read {
		if a.files.stamp(path) != then {
			return true
		}
	}
	return false
}

func (a *addons) noteTree(project string) {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if _, noted := a.trees[project]; !noted {
		a.trees[project] = treeStamp(filepath.Join(project, workspace.AddonsDir))
	}
}

// refreshTree returns the stamp of a project's addons on disk, and forgets them if it has changed.
func (a *addons) refreshTree(project string) uint64 {
	now := treeStamp(filepath.Join(project, workspace.AddonsDir))
	a.mutex.Lock()
	then, noted := a.trees[project]
	a.mutex.Unlock()
	if noted && then != now {
		a.reset()
	}
	return now
}

func (a *addons) reset() {
	a.mutex.Lock()
	defer a.mutex.Unlock()
	a.read, a.trees, a.projects = map[string]stamp{}, map[string]uint64{}, map[string]projectDirs{}
	a.pipeline = a.pipeline.WithoutProjects()
}

// pipelineFor also notices a project's first addon or policy, of which the pipeline has read nothing.
func (a *addons) pipelineFor(instances ...string) *pipeline.Pipeline {
	projects := map[string]projectDirs{}
	for _, file := range instances {
		dir := filepath.Dir(file)
		if _, found := projects[dir]; !found {
			projects[dir] = projectDirs{workspace.Project(dir), strings.Join(workspace.PolicyProjects(dir), "\n")}
		}
		if before, known := a.projects[dir]; known && before != projects[dir] {
			a.reset()
		}
	}
	maps.Copy(a.projects, projects)
	return a.pipeline
}

// projectFS reads a project through the editor's buffers, and notes what it read.
type projectFS struct {
	fs.FS
	dir    string
	addons *addons
}

func (p projectFS) note(name string) (path string) {
	path = filepath.Join(p.dir, filepath.FromSlash(name))
	p.addons.mutex.Lock()
	defer p.addons.mutex.Unlock()
	if _, noted := p.addons.read[path]; !noted {
		p.addons.read[path] = p.addons.files.stamp(path)
	}
	return path
}

// ReadFile implements [fs.ReadFileFS].
func (p projectFS) ReadFile(name string) ([]byte, error) { return p.addons.files.read(p.note(name)) }

// ReadDir implements [fs.ReadDirFS].
func (p projectFS) ReadDir(name string) ([]fs.DirEntry, error) { return os.ReadDir(p.note(name)) }

// addonDirOf returns schemas/NAME for a CUE file directly in such a directory, or else "".
func addonDirOf(file string) string {
	dir := filepath.Dir(file)
	if filepath.Base(filepath.Dir(dir)) != workspace.AddonsDir || !strings.HasSuffix(file, ".cue") {
		return ""
	}
	return dir
}

// policyProjectOf returns the directory above policies/ for a CUE file directly in that, or else "".
func policyProjectOf(file string) string {
	if dir := filepath.Dir(file); filepath.Base(dir) == workspace.PoliciesDir && strings.HasSuffix(file, ".cue") {
		return filepath.Dir(dir)
	}
	return ""
}
