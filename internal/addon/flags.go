package addon

import "addgen.dev/addgen/internal/data"

// A Flag is known to exist only in some tags of an image, or in one workload.
type Flag struct {
	Since   string
	Removed string
	Use     string
	// Workload, if set, is the only one whose container takes the flag.
	Workload string
}

// Flag returns what is known of a container's flag ("--name"), which may be nothing.
func (i *Info) Flag(container, name string) Flag {
	facts := data.Entries[string](i.flags, container, name)
	return Flag{Since: facts["since"], Removed: facts["removed"], Use: facts["use"], Workload: facts["workload"]}
}
