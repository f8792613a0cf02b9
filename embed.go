// Package addgen holds the CUE sources that are compiled into the program.
package addgen

import "embed"

// ModulePath is the CUE module that Sources make.
const ModulePath = "addgen.dev/addgen"

// Sources holds the library in cue/ and the built-in addons in schemas/.
//
//go:embed cue schemas
var Sources embed.FS
