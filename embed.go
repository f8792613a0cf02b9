// Package addgen holds the CUE sources that are compiled into the program.
package addgen

import "embed"

// Sources holds the library in cue/ and the built-in addons in schemas/.
//
//go:embed cue schemas
var Sources embed.FS
