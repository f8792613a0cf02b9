// Command addgen checks instances and exports Kubernetes cluster addons from them.
package main

import (
	"os"

	"addgen.dev/addgen/internal/cli"
	_ "addgen.dev/addgen/internal/hugepages" // shortens a cold run
)

func main() { os.Exit(cli.Main()) }
