// Command bench times whole addgen processes beside Helm, helmfile, kustomize and cue,
// after checking that all give the same objects. `make bench` runs it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"sync"
)

// A bench is a scratch directory and the programs to time in it.
type bench struct {
	dir, repository, addgen string
	// charts is a directory of the public charts that docs/internals/speed.md lists, or empty.
	charts          string
	runs, fleetSize int
}

func main() {
	log.SetFlags(0)
	b := bench{}
	flag.IntVar(&b.runs, "runs", 101, "how often to run a command on one cluster")
	flag.IntVar(&b.fleetSize, "clusters", 1000, "the size of the fleet")
	flag.StringVar(&b.charts, "charts", "", "a directory of the public charts that docs/internals/speed.md lists")
	only := flag.String("only", "", "a regular expression for the parts to run")
	keep := flag.Bool("keep", false, "keep the inputs, for a profiler")
	flag.Parse()
	if b.charts != "" {
		b.charts = must(filepath.Abs(b.charts))
	}

	b.repository = must(os.Getwd())
	b.addgen = filepath.Join(b.repository, "addgen")
	b.dir = must(os.MkdirTemp("", "addgen-bench"))
	if *keep {
		fmt.Println("The inputs are in", b.dir)
	} else {
		defer os.RemoveAll(b.dir)
	}

	fmt.Printf("%s/%s, %d processors\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	b.writeFleet("fleet", b.fleetSize, "")
	peers, stack := sync.OnceValue(b.preparePeers), sync.OnceFunc(b.writeStack)
	for _, part := range []struct {
		name        string
		needsCharts bool
		run         func()
	}{
		{"umbrella", true, b.compareUmbrella},
		{"stack-one", true, func() { stack(); b.compareStack() }},
		{"stack-fleet", true, func() { stack(); b.compareStackFleet() }},
		{"stack-commands", true, func() { stack(); b.timeStackCommands() }},
		{"stack-editor", true, func() { stack(); b.timeEdits() }},
		{"static-one", false, func() { b.compareOneCluster(peers()) }},
		{"static-fleet", false, func() { b.compareFleet(peers()) }},
		{"small-commands", false, b.timeSmallCommands},
		{"fleet-commands", false, b.timeFleetCommands},
		{"large", false, b.compareLargeInputs},
	} {
		switch {
		case !must(regexp.MatchString(*only, part.name)):
		case part.needsCharts && b.charts == "":
			fmt.Printf("\n%s needs -charts.\n", part.name)
		default:
			part.run()
		}
	}
}

func (b bench) write(name, content string) {
	path := filepath.Join(b.dir, name)
	check(os.MkdirAll(filepath.Dir(path), 0o755))
	check(os.WriteFile(path, []byte(content), 0o644))
}

func (b bench) tool(name string) string {
	return filepath.Join(b.repository, ".tools", name, "bin", name)
}

// check ends the run, since no figure is worth having after a failure.
func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}
