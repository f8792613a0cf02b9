package output

import (
	"fmt"
	"os"
	"path/filepath"
)

// lock keeps other exports and [Hold] out of dir until unlock is called or the process ends.
func lock(dir string, waiting func()) (unlock func(), err error) {
	l := lockOf(dir)
	if err := acquire(l.TryLock, l.Lock, waiting); err != nil {
		return nil, fmt.Errorf("locking %s: %w", dir, err)
	}
	return func() { _ = l.Close() }, nil // the lock ends with the process at the latest
}

// Hold keeps exports from changing a directory, be it an export's or one cluster's,
// until release is called. If one is at work, Hold calls waiting and lets it finish.
func Hold(dir string, waiting func()) (release func()) {
	resolved, err := filepath.EvalSymlinks(dir)
	if info, _ := os.Stat(resolved); err != nil || info == nil || !info.IsDir() {
		return func() {} // a file is replaced whole
	}
	own, parent := lockOf(resolved), lockOf(filepath.Join(resolved, ".."))
	// What cannot be locked, such as a parent that may not be read, cannot be exported to either.
	_, _ = acquire(parent.TryRLock, parent.RLock, waiting), acquire(own.TryRLock, own.RLock, waiting)
	return func() { _, _ = own.Close(), parent.Close() }
}

func acquire(try func() (bool, error), wait func() error, waiting func()) error {
	if locked, err := try(); locked || err != nil {
		return err
	}
	if waiting != nil {
		waiting()
	}
	return wait()
}
