package catalog

import (
	"cuelang.org/go/cue"

	"addgen.dev/addgen/internal/cuepkg"
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/memo"
)

// A Flag is known to exist only in some tags of an image, or in one workload.
type Flag struct {
	Since   string
	Removed string
	Use     string
	// Workload, if set, is the only one whose container takes the flag.
	Workload string
}

// A flagTable is Addon.flags. It is read a flag at a time, since few clusters name any.
type flagTable struct {
	// taken is the plain data that was taken out of the syntax.
	taken data.Map
	read  memo.Cache[Flag]
}

// Flag returns what is known of a container's flag ("--name"), which may be nothing.
func (a *Addon) Flag(container, name string) Flag {
	return a.flags.read.Get([]byte(container+" "+name), func() Flag {
		a.lock.Lock()
		defer a.lock.Unlock()
		path := cue.MakePath(cue.Str("Addon"), cue.Str("flags"), cue.Str(container), cue.Str(name))
		plain, _ := cuepkg.Plain(a.root.LookupPath(path)) // the table is linted, so only an absent flag fails
		facts := data.Merge(data.Get[data.Map](a.flags.taken, container, name), data.Get[data.Map](plain))
		return Flag{
			Since: data.Get[string](facts, "since"), Removed: data.Get[string](facts, "removed"),
			Use: data.Get[string](facts, "use"), Workload: data.Get[string](facts, "workload"),
		}
	})
}
