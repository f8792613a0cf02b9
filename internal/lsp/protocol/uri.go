package protocol

import (
	"net/url"
	"path/filepath"
	"strings"
)

// A URI names a document. Editors spell one file's URI in different ways, so compare paths.
type URI string

// FileURI returns the URI of an absolute path.
func FileURI(path string) URI {
	location := url.URL{Scheme: "file", Path: filepath.ToSlash(path)}
	if share, isShare := strings.CutPrefix(location.Path, "//"); isShare {
		location.Host, location.Path, _ = strings.Cut(share, "/")
	}
	location.Path = "/" + strings.TrimPrefix(location.Path, "/")
	return URI(location.String())
}

// Path returns the file that u names, or "" if it names none, as for a buffer that was never saved.
func (u URI) Path() string {
	location, err := url.Parse(string(u))
	if err != nil || location.Scheme != "file" || !strings.HasPrefix(location.Path, "/") {
		return ""
	}
	path := location.Path
	if location.Host != "" && location.Host != "localhost" {
		path = "//" + location.Host + path
	} else if drive := filepath.VolumeName(path[1:]); drive != "" {
		path = strings.ToUpper(drive) + path[1+len(drive):]
	}
	return filepath.Clean(filepath.FromSlash(path))
}
