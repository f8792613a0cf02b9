package assist

import (
	"os"
	"path"
	"path/filepath"

	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/lsp/protocol"
	"addgen.dev/addgen/internal/workspace"
)

// layerFile is an entry of extends.
type layerFile struct{ parameter }

// values lists the directory that has been typed so far.
func (l layerFile) values() []proposal {
	typedDir, _ := path.Split(l.scene.typed)
	dir := layer.Resolve(l.scene.Path, typedDir)
	entries, _ := os.ReadDir(dir) // a directory that is not there offers nothing
	var proposals []proposal
	for _, entry := range entries {
		switch name := entry.Name(); {
		case name[0] == '.' || filepath.Join(dir, name) == l.scene.Path:
		case entry.IsDir():
			proposals = append(proposals, proposal{value: typedDir + name + "/", kind: protocol.FolderItem})
		case workspace.HasInstanceExtension(name):
			proposals = append(proposals, proposal{value: typedDir + name, kind: protocol.FileItem})
		}
	}
	return proposals
}
