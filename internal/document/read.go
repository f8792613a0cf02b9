package document

import (
	"bytes"
	"io"
	"io/fs"
)

// Read takes as much of a stream as it needs to parse it or to refuse it as larger than limit.
func Read(stream io.Reader, limit int64) ([]byte, error) {
	var text bytes.Buffer
	if file, isFile := stream.(fs.File); isFile {
		if info, err := file.Stat(); err == nil {
			text.Grow(int(min(info.Size(), limit)) + bytes.MinRead)
		}
	}
	_, err := text.ReadFrom(io.LimitReader(stream, limit+1))
	return text.Bytes(), err
}

// WithLineFeeds converts a text whose lines all end in a lone carriage return, and returns any other as it is.
func WithLineFeeds(text []byte) []byte {
	if bytes.ContainsRune(text, '\n') {
		return text
	}
	return bytes.ReplaceAll(text, []byte("\r"), []byte("\n"))
}
