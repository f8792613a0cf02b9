// Package odd has the types that no built-in addon does.
package odd

import (
	"list"
	"strings"
)

Addon: {
	summary: "Odd types"
	releases: [{version: "v1.0.0", images: app: "example.com/app"}]
}

#Params: {
	anyCase?: =~"(?i)^abc$"
	posix?:   =~"^[[:alpha:]]+\\z"
	short?:   strings.MinRunes(2) & strings.MaxRunes(3)
	few?: list.MaxItems(1) & [...int]
	switch?:    "on" | "off" | "1.30" | "true"
	auto?:      "auto" | =~"^[0-9]+$"
	unlimited?: -1 | int & >0 & <100 & !=7
	negative?:  number & <(-0.5)
	mixed?:     bool | int | =~"^a"
	always?:    true
	"string"?:  string
	anything?:  _
	either?: {a!: int} | {b!: string}
	keyed?: [=~"^a"]: int
	pairs?: [...{name!: string, size: int, kind: *"a" | "b", token?: string @secret()}]
	tree?: #Tree
}

#Tree: {name?: string, children?: [...#Tree]}

Objects: main: [_]: objects: [{apiVersion: "v1", kind: "ConfigMap", metadata: name: "odd"}]
