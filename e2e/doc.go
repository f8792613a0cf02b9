// Package e2e tests addgen against the real programs that it works with, such as
// kube-apiserver and kubectl. Its tests need the build tag e2e and the programs
// that scripts/install-tools installs; `make e2e` sees to both.
package e2e
