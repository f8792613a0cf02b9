// Command bench times whole addgen processes beside Helm, kustomize and cue,
// after checking that all give the same objects. `make bench` runs it.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"runtime"
)

// A bench is a scratch directory and the programs to time in it.
type bench struct {
	dir, repository, addgen string
	runs, fleetSize         int
}

func main() {
	log.SetFlags(0)
	b := bench{}
	flag.IntVar(&b.runs, "runs", 101, "how often to run a command on one cluster")
	flag.IntVar(&b.fleetSize, "clusters", 1000, "the size of the fleet")
	peerFleets := flag.Bool("peer-fleets", true, "also give the fleet to the peers, which takes minutes")
	flag.Parse()

	b.repository = must(os.Getwd())
	b.addgen = filepath.Join(b.repository, "addgen")
	b.dir = must(os.MkdirTemp("", "addgen-bench"))
	defer os.RemoveAll(b.dir)

	fmt.Printf("%s/%s, %d processors\n", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	b.writeFleet("fleet", b.fleetSize, "")
	peers := b.preparePeers()
	b.compareOneCluster(peers)
	if *peerFleets {
		b.compareFleet(peers)
	}
	b.timeSmallCommands()
	b.timeFleetCommands()
	b.compareLargeInputs()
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
