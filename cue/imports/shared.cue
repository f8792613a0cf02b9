package imports

import (
	"list"
	"math/bits"
	"regexp"
	"strings"
)

// Embedded in an addon's `helm`: what the values of no chart say.
Chart: {
	facts: _
	asks: release: about:   "the release's name"
	asks: namespace: about: "the release's namespace"
	convert: namespace: {uses: ["namespace"], params: namespace: facts.namespace}
}

// A conversion for an addon that runs csi-snapshotter.
Snapshots: {
	params: volumeSnapshots: true
	instance: cluster: installedAPIs: ["snapshot.storage.k8s.io"]
	note: "csi-snapshotter runs, so the snapshot CRDs are taken to be installed; if they are not, remove volumeSnapshots and cluster.installedAPIs"
}

// Embedded in an addon's `kops`: the AWS account, which no Cluster holds.
Account: {
	facts: _
	asks: account: about: "the AWS account's ID"
	convert: account: {when: facts.account != "ACCOUNT", instance: cluster: account: facts.account}
}

// What kops derives for a cluster on AWS from its `spec`.
KopsAWS: {
	spec: _

	let zones = [for subnet in spec.subnets if subnet.zone != _|_ {subnet.zone}]
	region: regexp.Find("^[a-z]+(-[a-z]+)+?-[0-9]+", zones[0])
	partition: [if region =~ "^cn-" {"aws-cn"}, if region =~ "^us-gov-" {"aws-us-gov"}, "aws"][0]

	// Whether addons have IAM roles of their own, and not the control plane's.
	ownRoles: *spec.iam.useServiceAccountExternalPermissions | false
}

// The conversion for an addon that has an IAM role of its own under kops.
KopsRole: {
	spec:  _
	facts: _

	// The names of the service account and of the container that calls AWS, and its workload as "Kind/name".
	account:   string
	container: *account | string
	workload:  string

	// Whether the addon calls AWS at all.
	needed: *true | bool

	let aws = KopsAWS & {"spec": spec}
	let name = KopsName & {full: "\(account).kube-system.sa.\(spec.metadata.name)", limit: 64}
	let directory = "/var/run/secrets/amazonaws.com/"
	convert: role: {
		when: needed && aws.ownRoles
		uses: ["account"]
		params: roleARN: "arn:\(aws.partition):iam::\(facts.account):role/\(name.short)"

		// Without the webhook that acts on roleARN, the pods need the token that kops gave them.
		if !(*spec.podIdentityWebhook.enabled | false) {
			params: patches: (workload): "spec": template: "spec": {
				containers: [{
					"name": container
					env: [{"name": "AWS_ROLE_ARN", value: params.roleARN}, {"name": "AWS_WEB_IDENTITY_TOKEN_FILE", value: directory + "token"}]
					volumeMounts: [{"name": "token-amazonaws-com", mountPath: directory, readOnly: true}]
				}]
				volumes: [{
					"name": "token-amazonaws-com"
					projected: sources: [{serviceAccountToken: {audience: "amazonaws.com", expirationSeconds: 86400, path: "token"}}]
				}]
			}
		}
	}
}

// A name as kops fits it into a length: cut, and ended with 30 bits of its FNV-1a hash in base 32.
KopsName: {
	full:  string
	limit: int

	hashes: "0": 2166136261
	for i, rune in strings.Runes(full) {
		hashes: "\(i+1)": mod(bits.Xor(hashes["\(i)"], rune)*16777619, 4294967296)
	}
	let digits = strings.Split("0123456789abcdefghijklmnopqrstuv", "")
	let hash = [for shift in list.Range(27, 0, -5) {digits[mod(bits.Rsh(hashes["\(len(full))"], shift), 32)]}]

	if len(full) <= limit {short: full}
	if len(full) > limit {short: strings.SliceRunes(full, 0, limit-7) + "-" + strings.Join(hash, "")}
}

// The minor release of Kubernetes whose kubespray release stands for the user's,
// which no inventory names: 2.8 installed 1.12, and each later one the next.
Kubespray: {
	version: int
	minor: list.Min([36, list.Max([12, div(version, 1_000) - 1_000])])
	name: "the kubespray release that came with Kubernetes 1.\(minor)"
}
