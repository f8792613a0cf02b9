package layer_test

// A kind lists ways to write values of one type, and constraints that they all meet.
type kind struct {
	name               string
	literals, rules    []string
	wrong, expressions []string // in an expression, $KIND stands for a value of that kind
}

var kinds = []kind{
	{
		name:        "int",
		literals:    []string{"1", "2", "7", "-3", "0x1f", "0o17", "0b11", "1_000", "2Ki", "+4"},
		rules:       []string{"int", "number", ">=-1e30", "!=12345", "int | string", "matchN(1, [int, string])", "math.MultipleOf(1)"},
		wrong:       []string{"99", "string", ">1e40", "1.0", "null", "{}", "matchN(2, [int, string])", "div(1, 0)"},
		expressions: []string{"$int + 1", "$int - $int", "div($int, 2)", "len($string)", "len($bytes)", "len($list)", "{v: $int}.v", "[$int, 2][0]"},
	},
	{
		name:        "float",
		literals:    []string{"1.5", "1.30", "2.0", "-0.25", "1e3", ".5", "1_0.5"},
		rules:       []string{"float", "number", "<1e30"},
		wrong:       []string{"int", "9.75", `"1.5"`},
		expressions: []string{"$float + 0.1", "$int / 4", "$float * 2"},
	},
	{
		name:        "string",
		literals:    []string{`"a"`, `"é\n"`, `""`, `#"\(raw)"#`, `"null"`, "\"\"\"\n\tone\n\ttwo\n\t\"\"\""},
		rules:       []string{"string", `!="bad"`, `!~"^bad"`, "strings.MaxRunes(900)", "strings.MinRunes(0)", "matchIf(string, !=\"bad\", int)"},
		wrong:       []string{`"other"`, `=~"^bad"`, "strings.MinRunes(900)", "net.IPCIDR", "bytes", "_nowhere", `error("no")`},
		expressions: []string{`"<\($int)>"`, `"\($float)/\($bool)"`, `"\($bytes)"`, `$string + "s"`, "strings.ToUpper($string)", "json.Marshal($list)"},
	},
	{
		name:     "range",
		literals: []string{`"10.0.0.0/8"`, `"fd00::/64"`},
		rules:    []string{"net.IPCIDR", "net.IPCIDR()", "net.IP | net.IPCIDR", "net.IPCIDR & strings.MinRunes(3)"},
		wrong:    []string{"net.IPv4", "time.Duration"},
	},
	{
		name:        "bytes",
		literals:    []string{"'hunter22'", `'\x41b'`, "''", "#'c'#"},
		rules:       []string{"bytes", "!='bad'", "bytes | string"},
		wrong:       []string{"string", "'other'"},
		expressions: []string{"$bytes + 'b'", `'\($string)'`},
	},
	{
		name:        "bool",
		literals:    []string{"true", "false"},
		rules:       []string{"bool", "_"},
		wrong:       []string{`"true"`, "true & false"},
		expressions: []string{"!$bool", "$int > 1", `$string == "a"`, "$bool && $bool"},
	},
	{
		name:        "list",
		literals:    []string{"[1, 2]", "[3]", "[4, ...int]", "[-1, 0x2, 3]"},
		rules:       []string{"[...int]", "[...]", "[_, ...]", "list.MinItems(1)", "list.MaxItems(99) & [...number]", "[...int] | string"},
		wrong:       []string{"[...string]", "[]", "[9, 9, 9, 9]", "list.MinItems(99)", "list.Contains(12345)"},
		expressions: []string{"[$int, $int]", "[for x in $list {x + 1}]", "[1, if $bool {2}]", "list.Concat([$list, [5]])"},
	},
	{
		name:     "items",
		literals: []string{`[{k: "a"}]`, `[{k: "a", v: 1}, {k: "b"}]`, `[{k: "a", k: "a", _h: 1}]`, `[{k: 'a'}, {k: "b", v: len(k)}]`, `[{k: "a", v: *1 | int}]`},
		rules: []string{
			"[...{k: _}]", "[...{k!: _, v?: int}]", "[...{e: *1.50 | float}]", `[...{e?: float, n: "x"}]`, "list.UniqueItems()", "list.UniqueItems",
			"[...{k: _, copy: k}]", "[...{k: _} | {k: int}]", "[...struct.MinFields(1)]",
		},
		wrong:       []string{"[...{k: int}]", "[...{z!: int}]", "[...{z: int}]", "[...close({z?: int})]", "[{k: _}, {k: _}, {k: _}]"},
		expressions: []string{`[for i, x in $list {k: "\(i)", v: x}]`, "[{k: $string}]"},
	},
}
