//go:build e2e

package e2e

import "syscall"

// diesWithTests ends a server even when the tests time out or are killed, and no clean-up runs.
func diesWithTests() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
