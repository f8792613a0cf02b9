package addon

import (
	"strings"

	"addgen.dev/addgen/internal/data"
)

// A Flag is known to exist only in some tags of an image, or in one workload.
type Flag struct {
	Since string
	// Backports are the patches from which minor releases before Since have it too.
	Backports []string
	Removed   string
	Use       string
	// Workload, if set, is the only one whose container takes the flag.
	Workload string
}

// Flag returns what is known of a container's flag ("--name"), which may be nothing.
func (i *Info) Flag(container, name string) Flag {
	facts := data.Entries[string](i.flags, container, name)
	return Flag{
		Since: facts["since"], Backports: data.Items[string](i.flags, container, name, "backports"),
		Removed: facts["removed"], Use: facts["use"], Workload: facts["workload"],
	}
}

// FlagNames returns all the flags of a container without their dashes, or none if the addon does not list them.
func (i *Info) FlagNames(container string) []string {
	names := strings.Fields(i.otherFlags[container])
	if len(names) == 0 {
		return nil
	}
	for _, flag := range data.SortedKeys(data.Get[data.Map](i.flags, container)) {
		names = append(names, strings.TrimLeft(flag, "-"))
	}
	return names
}

// SinceFor returns the tag from which the minor release of a version has the flag, or else Since.
func (f Flag) SinceFor(version Number) string {
	for _, tag := range f.Backports {
		if backport, _ := TagNumber(tag); backport.Minor() == version.Minor() {
			return tag
		}
	}
	return f.Since
}
