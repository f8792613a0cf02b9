// Package flags helps addons whose programs are set up by command-line flags.
package flags

import "regexp"

#Duration: =~"^([0-9]{1,5}(\\.[0-9]+)?(ms|s|m|h)){1,4}$" @expect("a duration such as 30s, 10m or 1h30m")

// Given reads the flags in a list of arguments. Give it inputs under any name.
Given: [_]: {
	// The arguments, and their path. They may be unset.
	args: _
	path: string

	// Each flag by its name without dashes. Of two with one name, the last counts.
	// One without a value has the value "true".
	flags: [string]: {value: string, blame: string}

	if args != _|_
	let names = [for arg in args {regexp.ReplaceAll(_flag, arg, "$name")}]
	for i, arg in args if arg =~ _flag
	let flag = regexp.FindNamedSubmatch(_flag, arg)
	if len([for j, later in args if j > i && later =~ _flag && names[j] == flag.name {}]) == 0 {
		flags: (flag.name): {
			blame: "\(path)[\(i)]"
			value: [if flag.equals != "" {flag.text}, if i+1 < len(args) if args[i+1] !~ _flag {args[i+1]}, "true"][0]
		}
	}
}

_flag: "(?s)^--?(?P<name>[A-Za-z][\\w.-]*)(?:(?P<equals>=)(?P<text>.*))?$"
