package diag

// A Code names a kind of problem. Codes are stable: users waive rules by them.
type Code string

// Problems in files and parameters.
const (
	Syntax                Code = "syntax"
	DuplicateKey          Code = "duplicate-key"
	LimitExceeded         Code = "limit-exceeded"
	InvalidExtends        Code = "invalid-extends"
	InvalidExpression     Code = "invalid-expression"
	BrokenConstraint      Code = "broken-constraint"
	UnknownField          Code = "unknown-field"
	UnknownAddon          Code = "unknown-addon"
	UnknownContainer      Code = "unknown-container"
	WrongType             Code = "wrong-type"
	InvalidValue          Code = "invalid-value"
	MissingField          Code = "missing-field"
	UnusedParameter       Code = "unused-parameter"
	ConflictingParameters Code = "conflicting-parameters"
	InvalidPatch          Code = "invalid-patch"
	UnresolvedSecret      Code = "unresolved-secret"
	SecretInOutput        Code = "secret-in-output"
	DuplicateCluster      Code = "duplicate-cluster"
	NoObjects             Code = "no-objects"
	BrokenAddon           Code = "broken-addon"
	BrokenPolicy          Code = "broken-policy"
	SuspiciousPolicy      Code = "suspicious-policy"
	UnusedHelper          Code = "unused-helper"
	UnusedWaiver          Code = "unused-waiver"
)

// Rules about addons, their versions and the cluster.
const (
	UntestedVersion       Code = "untested-version"
	UntestedKubernetes    Code = "untested-kubernetes"
	UnknownValue          Code = "unknown-value"
	UnstableOutput        Code = "unstable-output"
	UnsupportedKubernetes Code = "unsupported-kubernetes"
	DeprecatedAddon       Code = "deprecated-addon"
	VersionMismatch       Code = "version-mismatch"
	UnsupportedFlag       Code = "unsupported-flag"
	InvalidConfig         Code = "invalid-config"
	MissingAPI            Code = "missing-api"
	NeedsControlPlane     Code = "needs-control-plane"
	RiskySetting          Code = "risky-setting"
	MixedClouds           Code = "mixed-clouds"
)

// Rules about the final objects.
const (
	UnknownAPI         Code = "unknown-api"
	RemovedAPI         Code = "removed-api"
	DeprecatedAPI      Code = "deprecated-api"
	UnknownObjectField Code = "unknown-object-field"
	FieldTooNew        Code = "field-too-new"
	DeprecatedField    Code = "deprecated-field"
	InvalidObject      Code = "invalid-object"
	SuspiciousObject   Code = "suspicious-object"
	LifecycleHook      Code = "lifecycle-hook"
	DuplicateObject    Code = "duplicate-object"
	MissingReference   Code = "missing-reference"
	PodSecurity        Code = "pod-security"
	Unschedulable      Code = "unschedulable"
	StalledRollout     Code = "stalled-rollout"
	HostPortConflict   Code = "host-port-conflict"
	BlocksDrain        Code = "blocks-drain"
	IneffectiveRule    Code = "ineffective-rule"
)

// A CodeInfo documents a code.
type CodeInfo struct {
	Code     Code
	Waivable bool
	Meaning  string
}

// Codes lists every code of addgen and its built-in addons.
func Codes() []CodeInfo {
	return []CodeInfo{
		{Syntax, false, "The file is not valid CUE, YAML or JSON, or holds more than one document."},
		{DuplicateKey, false, "A YAML or JSON map has the same key twice."},
		{LimitExceeded, false, "A file is too large or too deeply nested, or takes too much time or memory to evaluate."},
		{InvalidExtends, false, "`extends` is not a literal list of readable files, or leads in a circle."},
		{InvalidExpression, false, "A CUE expression or reference has no single final value."},
		{BrokenConstraint, false, "A final value breaks a constraint of a CUE layer."},
		{UnknownField, false, "The instance or the addon has no field of this name."},
		{UnknownAddon, false, "No built-in addon and no package in `schemas/` has this name."},
		{UnknownContainer, false, "The addon has no container of this name."},
		{WrongType, false, "A value has another type than its field takes."},
		{InvalidValue, false, "A value is outside the choices, bounds or form that its field takes."},
		{MissingField, false, "A field is required, always or with the other settings, and no layer sets it."},
		{UnusedParameter, false, "A parameter is set that the chosen mode or version cannot honour."},
		{ConflictingParameters, false, "Two settings exclude each other."},
		{InvalidPatch, false, "A patch matches no object, deletes what is not there or cannot be merged."},
		{UnresolvedSecret, false, "The variable or file of a secret reference is missing or empty."},
		{SecretInOutput, true, "`export -o` would write a credential into a directory that is meant to be committed. A Secret's data cannot be waived; a value that only looks like a credential can."},
		{DuplicateCluster, false, "Two clusters have the same name."},
		{NoObjects, false, "The instance yields no object, which would make GitOps prune everything."},
		{BrokenAddon, false, "An addon's own CUE package has a mistake."},
		{BrokenPolicy, false, "A policy has a mistake, such as a field that no matching kind has, or a `when` that cannot be decided."},
		{SuspiciousPolicy, true, "A policy passes, and probably checks less than was meant."},
		{UnusedHelper, false, "A hidden field or definition looks like an override of an earlier layer's, and has no effect."},
		{UnusedWaiver, false, "An entry of `ignore` waives nothing."},

		{UntestedVersion, true, "An addon or sidecar version is outside those whose flags and permissions are known."},
		{UntestedKubernetes, true, "The cluster is newer than addgen knows, and is checked as the newest known version."},
		{UnknownValue, true, "An addon's chart does not read a value."},
		{UnstableOutput, false, "A chart fills a field from a random, clock or certificate function, so every export would differ."},
		{UnsupportedKubernetes, true, "The addon, at this version, does not work on the cluster's Kubernetes version."},
		{DeprecatedAddon, true, "The addon is on its way out and has a successor."},
		{VersionMismatch, true, "An image's tag names another release than the one that decides its flags and permissions."},
		{UnsupportedFlag, true, "A flag in `extraArgs` does not exist in that image's version."},
		{InvalidConfig, true, "A configuration file that a parameter holds would be refused by that image's version, or fail its probes."},
		{MissingAPI, true, "A feature needs an API group that no CRD in the output defines, and that is not in `cluster.installedAPIs`."},
		{NeedsControlPlane, true, "The addon runs on control-plane nodes, and the cluster has none or too few."},
		{RiskySetting, true, "The addon starts with these settings, but probably does not do what was meant."},
		{MixedClouds, true, "The cluster has addons for different clouds."},

		{UnknownAPI, true, "The cluster does not serve this kind or API group, and no CRD in the output defines it."},
		{RemovedAPI, true, "The cluster's Kubernetes version no longer serves this API version."},
		{DeprecatedAPI, true, "A later Kubernetes version stops serving this API version."},
		{UnknownObjectField, true, "The object's kind has no field of this name."},
		{FieldTooNew, true, "The field exists only in a later Kubernetes version than the cluster's."},
		{DeprecatedField, true, "The API server warns about this field, label or annotation."},
		{InvalidObject, true, "The API server would refuse the object, or the pods that it makes."},
		{SuspiciousObject, true, "The API server accepts the object, but it would not run as meant."},
		{LifecycleHook, true, "An addon holds a test, delete or rollback hook, which applying would run at once."},
		{DuplicateObject, true, "Two objects have the same kind, namespace and name."},
		{MissingReference, true, "An object refers to another object, or to a key, a port or pods, that the output should hold and does not."},
		{PodSecurity, true, "The Pod Security level of the namespace would refuse the workload's pods."},
		{Unschedulable, true, "No node can take the workload's pods, or too few can for its replicas."},
		{StalledRollout, true, "An update of the workload needs a spare node, zone or host port that does not exist."},
		{HostPortConflict, true, "Two workloads need the same host port, and cannot avoid each other's nodes."},
		{BlocksDrain, true, "A disruption budget allows no eviction, or two cover one pod, so its node cannot be drained."},
		{IneffectiveRule, true, "A rule of a role grants nothing."},
	}
}

// Info returns the entry of c in [Codes], if it has one.
func (c Code) Info() (CodeInfo, bool) {
	for _, info := range Codes() {
		if info.Code == c {
			return info, true
		}
	}
	return CodeInfo{}, false
}

// Waivable reports whether `ignore` can waive c. The codes that a user's own addon invents can be.
func (c Code) Waivable() bool {
	info, builtIn := c.Info()
	return info.Waivable || !builtIn
}
