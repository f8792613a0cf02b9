package contract

// `addgen import` learns a parameter's source from an attribute that is named
// after the tool: @kubespray(VARIABLE), @kops(PATH.IN.SPEC) or @helm(PATH.IN.VALUES).
// With several names, the last that is set wins. Options follow the names:
//
//	default=VALUE        the tool's default, in YAML, if it is not the parameter's
//	unset=VALUE          a value that means "not set", as "", [], {} and null do
//	map="A:X B:Y"        words to replace; others pass as they are
//	if=PATH, unless=PATH a setting that must be, or must not be, true or filled in
//	as=switch            on an optional struct: true turns it and its fields on
//	as=not               the opposite boolean
//	as=list              "a,b" gives [a, b]
//	as=map               "k=v,l=w", "k: v" or [{name: k, value: v}] gives a map; valueFrom counts as value
//	as=names             [{name: a}] gives [a]
//	as=repository, as=tag  that part of "repository:tag"
//
// The rest goes in the optional package schemas/NAME/imports, which no other
// command loads. A #Params there carries attributes for the common settings:
//
//	#Params: tolerations: _ @helm(controller.tolerations)
#Imports: {
	kubespray?: #Import
	kops?:      #Import
	helm?:      #Import
	...
}

// What attributes cannot say about one tool. It declares the inputs that it reads, as `values: _`.
#Import: {
	// Input: the user's settings over the defaults, without nulls, unresolved
	// expressions and credentials. For kops, the Cluster's spec with the further
	// fields metadata and instanceGroups. For kubespray, the first control-plane node's variables
	// and node_pools.HOST.{nodes, control_plane, worker, node_labels, node_taints}. `defaults` sees the user's alone.
	values?: _

	// Input: the cluster's facts, and its version as in #Template.
	cluster?:    _
	kubernetes?: _

	// Input: a value for each entry of asks.
	facts?: _

	// The chart's name, if it is not the addon's.
	chart?: string

	// Patterns for what only this chart's values hold, as PATH or PATH=VALUE; one that starts with "!"
	// tells another chart's. Without them, any key that the addon reads and most charts lack is a mark.
	marks?: [...string]

	// Patterns for the paths that belong to the addon, such as "aws_ebs_*". A
	// setting there that nothing carries over is a TODO. A chart owns all its values.
	owns?: [...string]

	// Patterns for the paths among those that configure other software.
	ignores?: [...string]

	// The tool's defaults. A setting that equals its default is never listed.
	defaults?: {...}

	// What the files cannot say, and --fact NAME=VALUE can. Without a default, a
	// missing fact is its name in capitals, and is marked TODO.
	asks?: [string]: {about!: string, default?: string}

	// When the settings install the addon. Without it, they do if its chart was
	// chosen, or if one that it reads is set.
	enabled?: {when!: bool, from?: [...string], note?: string}

	convert?: [string]: #Conversion

	// For the cluster alone: software that the tool installs and no addon imports, by the name
	// to give it. `chart` is what `helm pull` takes, and `advice` replaces the usual step.
	others?: [string]: {when!: bool, from?: [...string], chart?: string, advice?: string}
}

// A conversion applies unless `when` is false, or it needs a value that is not there.
#Conversion: {
	when?: bool

	// The paths of the settings that it accounts for.
	from?: [...string]

	// The facts that it reads.
	uses?: [...string]

	// What it gives: parameters, and other parts of the instance.
	params?: {...}
	instance?: {cluster?: {...}, extraObjects?: {...}}

	// Why the settings in `from` cannot be carried over or, without `from`, what else is lost. It gives a TODO.
	lost?: string

	// An assumption or a difference that the user should know of.
	note?: string
}
