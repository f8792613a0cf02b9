// Command addgen checks instances and exports Kubernetes cluster addons from them.
package main

import (
	"os"

	"addgen.dev/addgen/internal/cli"
)

func main() { os.Exit(cli.Main()) }
