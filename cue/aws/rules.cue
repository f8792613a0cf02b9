package aws

import "regexp"

// Rules warns of what belongs to another region or account than the cluster.
// Give it inputs under any name, and embed the rules of that. Any input may be unset.
//
//	rules: (aws.Rules & {run: {
//		region:  cluster.region
//		account: cluster.account
//		named: roleARN: params.roleARN
//	}}).run.rules
Rules: [_]: {
	// The cluster's facts of those names.
	region:  _
	account: _

	// Regions, ARNs and SQS queue URLs, by the path of their parameter or object's field. Other text is passed over.
	named: [string]: _

	// The settings serviceAccountAnnotations and serviceAccounts, which can also name a role.
	annotations: _
	accounts:    _

	let texts = {
		for path, text in named if text != _|_ {(path): text}
		if annotations[RoleAnnotation] != _|_ {"serviceAccountAnnotations.\"\(RoleAnnotation)\"": annotations[RoleAnnotation]}
		if (accounts & {...}) != _|_ for name, settings in accounts & {...} if settings.annotations[RoleAnnotation] != _|_ {
			let key = [if name =~ "\\." {"\"\(name)\""}, name][0]
			"serviceAccounts.\(key).annotations.\"\(RoleAnnotation)\"": settings.annotations[RoleAnnotation]
		}
	}

	rules: twoRoles: {
		when: named.roleARN != annotations[RoleAnnotation]
		code: "conflicting-parameters"
		blame: ["roleARN"]
		message: "roleARN and serviceAccountAnnotations give \(RoleAnnotation) different values"
		hint:    "remove the annotation"
	}

	rules: zoneAsRegion: {
		when: region =~ "^\(_region)[a-z]$"
		code: "invalid-value"
		blame: ["cluster.region"]
		message: "cluster.region is \(region), which is a zone"
		hint:    "leave out the last letter"
	}

	for path, text in texts for form in _forms if text =~ form {
		let parts = regexp.FindNamedSubmatch(form, text)
		let name = regexp.ReplaceAll("^output\\..*\\.", path, "")
		let partition = [for prefix, other in _partitions if region =~ "^\(prefix)" {other}, "aws"][0]

		rules: "\(path) in another region": {
			when:     parts.region != "" && region !~ "^\(parts.region)[a-z]?$"
			code:     "risky-setting"
			severity: "warning"
			blame: [path]
			message: "\(name) names the region \(parts.region), and cluster.region is \(region)"
			hint:    "check that it was not copied from another cluster"
		}
		rules: "\(path) in another partition": {
			when:     parts.region == "" && parts.partition != partition && region !~ "-iso|^eusc-"
			code:     "risky-setting"
			severity: "warning"
			blame: [path]
			message: "\(name) is in the partition \(parts.partition), and the region \(region) is in \(partition)"
			hint:    "start the ARN with arn:\(partition):"
		}
		rules: "\(path) in another account": {
			when:     parts.account != account
			code:     "risky-setting"
			severity: "warning"
			blame: [path]
			message: "\(name) names the account \(parts.account), and cluster.account is \(account)"
			hint:    "check that it was not copied from another cluster"
		}
	}
}

// A region, an ARN and a queue's URL. No text has two of these forms.
_forms: [
	"^(?P<region>\(_region))$",
	"^arn:(?P<partition>aws[a-z-]*):[a-z0-9-]+:(?P<region>[a-z0-9-]*):(?P<account>[0-9]{12}):",
	"^https://(?:[^/]*\\.)?(?P<region>\(_region))\\.[^/]+/(?P<account>[0-9]{12})/",
]

_region: "[a-z]{2,4}(?:-[a-z]+)?-[a-z]+-[1-9][0-9]?"

// The partitions besides "aws", by how their regions start. The isolated ones are not told apart.
_partitions: {"cn-": "aws-cn", "us-gov-": "aws-us-gov"}
