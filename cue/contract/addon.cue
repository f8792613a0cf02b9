// Package contract says what an addon's package must hold.
package contract

// An addon is a package in schemas/NAME with these top-level fields:
//
//	Addon: {...}                  what it is and which releases it has; see #Addon
//	#Params: {...}                its own parameters
//	Rules: GROUP: [_]: {...}      optional; each a #Template that gives rules
//	Objects: GROUP: [_]: {...}    each a #Template that gives objects
//	Values: GROUP: [_]: {...}     optional, for a chart; each a #ValuesTemplate
//
// A chart, and YAML files beside the package, give further objects and make Objects optional.
//
// #Params has no conditions, and no field refers to another: each is checked on
// its own, and Rules relates them. Repeating a field of cue/settings.cue there gives it
// a default, a tighter bound or a comment. A field may carry @secret(), to take a
// #SecretReference and never be shown, @expect("...") to word its pattern, and on a
// list @merge(), or @flags() for a program's arguments, so that layers add to it.
//
// The pattern [_] keeps CUE from evaluating a template before it has its inputs.
// addgen evaluates each once for each distinct set of the inputs that it reads.
#Addon: {
	// What the addon does, in one line.
	summary!: string

	// The cloud that it needs. A cluster cannot mix addons for different clouds.
	cloud?: string

	// What must exist besides the addon's objects, a sentence each.
	prerequisites?: [...string]

	// Where the objects differ from upstream's, a sentence each.
	departures?: [...string]

	// Its workloads by name, which `explain` lists. `main: NAME` is short for
	// `(NAME): role: "main"`, and so is node.
	workloads?: {main?: string, node?: string, [!~"^(main|node)$"]: #Workload}

	// Common settings that the addon does not offer, each with the reason.
	withholds?: [string]: string

	// The releases that can be a default or change an image, oldest first.
	releases?: [#Release, ...#Release]

	// In place of releases: the name of the Helm chart whose releases lie in the addon's
	// directory charts. The addon then also has the settings of cue/chart.
	chart?: string & !=""

	// Ranges of minor releases, both ends included, whose flags and permissions
	// are known. Any other is an untested-version. Without it, all are accepted.
	known?: [...{first!: string, last!: string}]

	// For versions that are not of the form v1.2.3: a regular expression whose
	// three groups are the numbers that order them.
	versionPattern?: string

	// Flags that only some tags of a container's image accept, by container and
	// flag ("--name"). extraArgs is checked against them. Where two workloads have
	// a container of that name and only one takes the flag, workload names it.
	// backports are the patches from which older minor releases have the flag too.
	flags?: [string]: [string]: {since?: string, backports?: [...string], removed?: string, use?: string, workload?: string}

	// By container, the names of its other flags, without dashes and between spaces.
	// A flag in extraArgs that is a letter or two from one of either kind is refused.
	otherFlags?: [string]: string
}

#Workload: {
	// What it does, in a few words.
	summary?: string

	// The setting replicas is the main workload's. A node plugin gives the addon the setting "node".
	role?: "main" | "node"
}

#Release: {
	// Spelled as the image's tag is.
	version!: string

	// The Kubernetes minor releases for which it can be the default.
	kubernetes?: {first?: string, last?: string}

	// Images by container name, as "repository:tag". One without a tag takes the
	// addon's version. An entry holds for later releases until one changes it.
	images?: [string]: string
}

// A template declares the inputs that it reads, as they are here, or params as
// #Params. Versions come as numbers with three digits a part: v1.21.3 is
// 1_021_003, and 0.8.0 is 8_000.
#Inputs: {
	// The parameters and common settings, with defaults and with secrets as strings.
	params?: {...}

	// The cluster's facts; see #Cluster.
	cluster?: {...}

	// The cluster's Kubernetes version.
	kubernetes?: int

	// The addon's version.
	version?: int

	// The version in each container's final image tag. For a tag that holds
	// none, that of the default tag.
	tags?: [string]: int

	// Only Rules can read the next three, since they wait for every addon's objects.

	// The cluster's final objects, by kind, or by a literal "Kind/name". What it
	// lacks is an empty list, and each value of a Secret is "".
	output?: [string]: [...{...}]

	// The other addons that are on, by name.
	addons?: [string]: {version: int, cloud?: string}

	// Their params, with a placeholder for each secret.
	paramsOf?: [string]: {...}
}

// Any other field of a template is a helper, and needs a value.
#Template: {
	#Inputs

	// Rules, under names of the author's choice.
	rules?: [string]: #Rule

	// Kubernetes objects. Leave out what addgen fills in: the namespace of objects
	// and of service account subjects, and each container's image and pull policy.
	// A container may keep an image of its own, which the setting images still
	// changes, and `imagePullPolicy: ""` leaves the policy to Kubernetes. A custom
	// resource states its namespace itself, as params.namespace.
	// A nodeSelector here is what the pods need; a default that users may replace
	// goes in #Params.
	objects?: [...{apiVersion!: string, kind!: string, ...}]
}

#ValuesTemplate: {
	#Inputs

	// Values for the addon's chart. An instance's go over them.
	values!: {...}
}

// A rule applies if `when` is true. It does not if `when` needs the value of a
// parameter that is unset or invalid, so a mistake has no follow-on errors.
// `A || B` needs only a side that is true.
#Rule: #CodedRule | #UnusedRule

#Condition: {
	when!: bool

	// What is wrong, in the user's terms, and what to do about it.
	message!: !="" & string @expect("a sentence that tells users what is wrong")
	hint?:    string
}

#CodedRule: {
	#Condition

	code!:     =~"^[a-z][a-z0-9]*(-[a-z0-9]+)*$" @expect("lower-case words joined by hyphens")
	severity?: "error" | "warning"

	// Paths of parameters, or of "cluster.FIELD". The first that the user set is
	// blamed; if none is, the parent of the first. [] blames the addon.
	// A group that reads the output can also name "paramsOf.ADDON.PARAMETER", and
	// "output.KIND[INDEX].FIELD", which counts as set and is traced to its line.
	blame!: [...string]

	// For a rule about an unknown key, those that are known. The finding is then at
	// the key that ends the blamed path, and the nearest of these takes the hint's place.
	keys?: [...string]
}

#UnusedRule: {
	#Condition

	// Parameters that cannot be honoured. Each that the user set is reported as
	// "PARAMETER has no effect: MESSAGE".
	unused!: [...string]
}
