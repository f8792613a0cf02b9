// Package schema is what addgen itself reads when an instance imports this path.
//
// `addgen schema --format cue` writes a package of the same path, with every
// constraint, into cue.mod/gen for stock CUE tools. addgen checks all of that
// anyway, on the merged layers. So here the definitions say nothing, and neither
// the import nor a stale copy of it can change a result or repeat an error.
package schema

#Instance: _
#Cluster:  _
#Addons:   _
