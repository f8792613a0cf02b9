package main

import (
	"bytes"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"
)

// A job is one process to time, or several.
type job struct {
	name string
	args []string
	// dir is the working directory, under the scratch one.
	dir string
	// exitCode is the one that the process must end with.
	exitCode int
	// fresh is a directory to remove before each run.
	fresh string
	// parts, if any, take the place of args. They run as many at a time as there are processors.
	parts []job
}

type measurement struct {
	wall time.Duration
	// memory is the peak resident size in bytes.
	memory int64
}

// String returns the time.
func (m measurement) String() string {
	if m.wall > 500*time.Millisecond {
		return fmt.Sprintf("%.2f s", m.wall.Seconds())
	}
	return fmt.Sprintf("%.1f ms", m.wall.Seconds()*1000)
}

// peak returns the memory. A process starts with its parent's peak, which hides a smaller one of its own.
func (m measurement) peak() string {
	if m.memory <= ownPeakMemory() {
		return fmt.Sprintf("under %d MB", m.memory/1e6+1)
	}
	return fmt.Sprintf("%d MB", m.memory/1e6)
}

func (m measurement) ratio(to measurement) float64 { return float64(m.wall) / float64(to.wall) }

// run runs a job, with its standard output going to a file.
func (b bench) run(j job, outputName string) measurement {
	if j.parts != nil {
		return b.runParts(j.parts, outputName)
	}
	if j.fresh != "" {
		check(os.RemoveAll(filepath.Join(b.dir, j.fresh)))
	}
	output := must(os.Create(filepath.Join(b.dir, outputName)))
	var messages bytes.Buffer
	cmd := exec.Command(j.args[0], j.args[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = filepath.Join(b.dir, j.dir), output, &messages
	started := time.Now()
	err := cmd.Run()
	wall := time.Since(started)
	check(output.Close())
	if cmd.ProcessState.ExitCode() != j.exitCode {
		log.Fatalf("%s: %v\n%s", strings.Join(j.args, " "), err, &messages)
	}
	return measurement{wall, peakMemory(cmd.ProcessState)}
}

func (b bench) runParts(parts []job, outputName string) measurement {
	var processes errgroup.Group
	processes.SetLimit(runtime.NumCPU())
	peaks, started := make([]int64, len(parts)), time.Now()
	for i, part := range parts {
		processes.Go(func() error {
			peaks[i] = b.run(part, fmt.Sprint(outputName, i)).memory
			return nil
		})
	}
	check(processes.Wait())
	return measurement{time.Since(started), slices.Max(peaks)}
}

func (b bench) output(j job) string {
	if j.parts != nil {
		var all strings.Builder
		for _, part := range j.parts {
			all.WriteString(b.output(part))
		}
		return all.String()
	}
	b.run(j, "stdout")
	return string(must(os.ReadFile(filepath.Join(b.dir, "stdout"))))
}

// medians runs the jobs in turn, so that a change in the machine's load falls on all alike.
func (b bench) medians(runs int, jobs []job) []measurement {
	all := make([][]measurement, len(jobs))
	for range runs {
		for i, j := range jobs {
			all[i] = append(all[i], b.run(j, "stdout"))
		}
	}
	medians := make([]measurement, len(jobs))
	for i, measurements := range all {
		slices.SortFunc(measurements, func(a, b measurement) int { return int(a.wall - b.wall) })
		medians[i] = measurements[runs/2]
	}
	return medians
}

// table times the jobs and prints each beside the first.
func (b bench) table(title string, runs int, jobs ...job) {
	printTable(title, jobs, b.medians(runs, jobs))
}

// tableWithPeers prints addgen's median for a fleet beside one run of each peer, which takes far longer.
func (b bench) tableWithPeers(title string, own job, peers ...job) {
	printTable(title, append([]job{own}, peers...), append(b.medians(fleetRuns, []job{own}), b.medians(1, peers)...))
}

func printTable(title string, jobs []job, results []measurement) {
	fmt.Printf("\n| %s | Time | Ratio | Memory |\n|---|--:|--:|--:|\n", title)
	for i, result := range results {
		fmt.Printf("| %s | %s | %.2f | %s |\n", jobs[i].name, result, result.ratio(results[0]), result.peak())
	}
}
