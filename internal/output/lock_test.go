package output_test

import (
	"os"
	"path/filepath"
	"testing"

	"addgen.dev/addgen/internal/output"
)

func oneFile(text string) []output.Cluster {
	return []output.Cluster{{Name: "prod", Files: []output.File{{Name: "a", Documents: []output.Document{{text}}}}}}
}

func expectOneFile(t *testing.T, dir, text string) {
	t.Helper()
	content, err := os.ReadFile(filepath.Join(dir, "prod", "a.yaml"))
	check(t, err)
	if string(content) != output.Header+text {
		t.Errorf("the file holds %q, want %q", content, text)
	}
}

func TestAnExportWaitsForReaders(t *testing.T) {
	for _, held := range []string{".", "prod"} {
		dir := t.TempDir()
		_, err := output.Write(dir, oneFile("old: 1\n"), output.Options{})
		check(t, err)
		release, waited := output.Hold(filepath.Join(dir, held), nil), false
		_, err = output.Write(dir, oneFile("new: 1\n"), output.Options{Waiting: func() {
			waited = true
			expectOneFile(t, dir, "old: 1\n")
			release()
		}})
		check(t, err)
		expectOneFile(t, dir, "new: 1\n")
		if entries, _ := os.ReadDir(dir); !waited || len(entries) != 1 {
			t.Errorf("with %s held: waited is %v, and the directory has %v", held, waited, entries)
		}
	}
}

func TestExportsTakeTurns(t *testing.T) {
	dir := t.TempDir()
	waiting, second := make(chan bool, 1), make(chan error, 1)
	_, err := output.Write(dir, oneFile("first: 1\n"), output.Options{Progress: func() {
		go func() {
			_, err := output.Write(dir, oneFile("second: 1\n"), output.Options{Waiting: func() { waiting <- true }})
			close(waiting)
			second <- err
		}()
		if !<-waiting {
			t.Error("a second export ran in the middle of the first")
		}
	}})
	check(t, err)
	check(t, <-second)
	expectOneFile(t, dir, "second: 1\n")
}
