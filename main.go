// Conclave makes distributed mutual exclusion and leader election visible.
package main

import (
	"os"

	"conclave/algorithms"
	"conclave/cli"
)

func main() {
	os.Exit(cli.Main(cli.Program{Catalogue: algorithms.Catalogue(), Keys: keyMap()}))
}
