//go:build e2e && !linux

package e2e

import "syscall"

// diesWithTests has no means outside Linux; there, only a test's clean-up ends its servers.
func diesWithTests() *syscall.SysProcAttr { return nil }
