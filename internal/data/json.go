package data

import (
	"bytes"
	"encoding/json"
)

// JSON encodes a value for people to read: <, > and & stay as they are, and a line
// break ends it. With no indent it is one line. A plain value always encodes.
func JSON(value any, indent string) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", indent)
	err := encoder.Encode(value)
	return text.Bytes(), err
}
