// Package oci holds what the addons for Oracle Cloud share: their programs read one format of cloud config.
package oci

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

// Config gives the text of a cloud config. Give it inputs under any name.
Config: [_]: {
	// What the file holds.
	content: _

	// JSON is YAML in which every string is quoted, and so means the same to all
	// readers, once the few characters that only JSON takes as they are get escaped.
	let special = #"\x7f-\x9f\x{feff}\x{fffe}\x{ffff}"#
	text: strings.Join([
		for part in regexp.FindAll("[\(special)]|[^\(special)]+", json.Indent(json.Marshal(content), "", "  "), -1) {
			[if part =~ "^[\(special)]" {strings.Trim(strconv.QuoteToASCII(part), "\"")}, part][0]
		},
		"\n",
	], "")
}
