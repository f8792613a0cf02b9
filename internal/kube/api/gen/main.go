// Command gen writes the tables of package api from the source of Kubernetes'
// Go modules. It reads the modules without importing them, so they stay out of
// addgen's module graph and may ask for a newer Go than the one in use.
package main

import (
	"errors"
	"log"
	"os"
)

func main() {
	if err := generate(); err != nil {
		log.Fatal(err)
	}
}

func generate() error {
	var releases []*release
	for minor := oldest; minor <= newest; minor++ {
		release, err := readRelease(minor)
		if err != nil {
			return err
		}
		releases = append(releases, release)
	}
	types, err := typeTable(releases)
	if err != nil {
		return err
	}
	return errors.Join(
		os.WriteFile("kinds.txt", kindTable(releases).bytes(), 0o644),
		os.WriteFile("types.txt", types.bytes(), 0o644),
	)
}
