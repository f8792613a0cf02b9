package oci

import "strings"

Rules: general: [_]: {
	params:     _
	cluster:    _
	version:    _
	kubernetes: _

	let own = params.existingSecret == _|_
	let config = [if params.config != _|_ {params.config}, {loadBalancer: {}}][0]
	let auth = [if config.auth != _|_ {config.auth}, {}][0]
	let balancer = config.loadBalancer
	let exchangesTokens = [if config.useWorkloadIdentity != _|_ {config.useWorkloadIdentity}, false][0]

	// The minor releases of Kubernetes in Oracle's compatibility matrix.
	let oldest = [
		if version >= 1_000_000 {mod(div(version, 1000), 1000)},
		if version >= 13_000 {19},
		if version >= 12_000 {18},
		if version >= 11_000 {16},
		0,
	][0]
	let newest = [if version < 12_000 {18}, 21][0]

	rules: {
		needsNodeCount: {
			when: cluster.controlPlaneNodes == _|_
			code: "missing-field"
			blame: ["cluster.controlPlaneNodes"]
			message: "\(_name) runs on control-plane nodes, and needs cluster.controlPlaneNodes"
			hint:    "set it to the number of those nodes"
		}
		managedControlPlane: {
			when: cluster.controlPlaneNodes == 0
			code: "needs-control-plane"
			blame: []
			message: "\(_name) runs on control-plane nodes, and cluster.controlPlaneNodes is 0"
			hint:    "remove the addon: a managed control plane such as OKE already runs it"
		}
		kubernetesTooOld: {
			when: kubernetes < 1_000_000+oldest*1000
			code: "unsupported-kubernetes"
			blame: ["version"]
			message: "version \(params.version) needs Kubernetes 1.\(oldest) or later"
			hint:    "leave version out to get the release for this cluster"
		}
		kubernetesTooNew: {
			when:     version < 1_022_000 && kubernetes >= 1_001_000+newest*1000
			code:     "unsupported-kubernetes"
			severity: "warning"
			blame: ["version"]
			message: "Oracle does not support version \(params.version) after Kubernetes 1.\(newest)"
			hint:    "leave version out to get the release for this cluster"
		}
		needsConfig: {
			when: own && params.config == _|_
			code: "missing-field"
			blame: ["config"]
			message: "\(_name) needs config or existingSecret"
			hint:    "the smallest config is {useInstancePrincipals: true, vcn: OCID}; for an API key, set config.auth"
		}
		configUnused: {
			when: !own
			unused: ["config", "workloadIdentity.clientSecret"]
			message: "existingSecret replaces the Secret that would hold it"
		}
		if params.extraArgs[_name] != _|_ for index, argument in params.extraArgs[_name] {
			"lock\(index)": {
				when: version >= 1_024_000 && argument =~ "^--leader-elect-resource-lock=(configmaps|endpoints)$" ||
					version >= 1_028_000 && argument =~ "^--leader-elect-resource-lock=(configmaps|endpoints)leases$"
				code: "unsupported-flag"
				blame: ["extraArgs.\(_name)"]
				message: "version \(params.version) no longer has the lock in \(argument)"
				hint:    "remove the flag, or use the lock \"leases\""
			}
		}
	}

	// Credentials.
	if own && params.config != _|_ {
		let needed = [if version < 8_000 {"region"}, "tenancy", "user", "key", "fingerprint"]
		let missing = [for field in needed if auth[field] == _|_ {field}]

		rules: {
			needsAPIKey: {
				when: !config.useInstancePrincipals && !exchangesTokens && len(missing) > 0
				code: "missing-field"
				blame: [for field in missing {"config.auth.\(field)"}]
				message: "config.auth lacks \(strings.Join(missing, ", "))"
				hint:    "complete the user's API key, or set config.useInstancePrincipals to true"
			}
			apiKeyUnused: {
				when: config.useInstancePrincipals || exchangesTokens && version >= 1_034_001
				unused: [
					// Later releases read it for Services that name a service account.
					if version < 1_025_002 {"config.auth.tenancy"},
					for field in ["user", "key", "passphrase", "fingerprint"] {"config.auth.\(field)"},
				]
				if config.useInstancePrincipals {message: "with useInstancePrincipals the controller uses no API key"}
				if !config.useInstancePrincipals {message: "with useWorkloadIdentity the controller uses no API key"}
			}
			keyIsReference: {
				when: !config.useInstancePrincipals && !exchangesTokens && auth.key =~ #"^(\S+\.(pem|key)|\$\{\w+\})$"#
				code: "invalid-value"
				blame: ["config.auth.key"]
				message: "config.auth.key must be the key itself, not the name of a file or a variable"
				hint:    "write {fromFile: PATH} or {fromEnv: NAME}"
			}
			regionRefused: {
				when: config.useInstancePrincipals && version < 8_000 && auth.region != _|_
				code: "conflicting-parameters"
				blame: ["config.auth.region"]
				message: "before 0.8.0 the controller refuses auth.region together with useInstancePrincipals"
				hint:    "remove region"
			}
			twoIdentities: {
				when: config.useInstancePrincipals && exchangesTokens && version >= 1_034_001
				code: "conflicting-parameters"
				blame: ["config.useWorkloadIdentity"]
				message: "useWorkloadIdentity and useInstancePrincipals cannot both be true"
				hint:    "keep one of them"
			}
			if exchangesTokens && !config.useInstancePrincipals && version >= 1_034_001 {
				needsRegion: {
					when: auth.region == _|_
					code: "missing-field"
					blame: ["config.auth.region"]
					message: "useWorkloadIdentity needs config.auth.region"
				}
				needsExchange: {
					when: params.workloadIdentity == _|_ && params.env[_name].OCI_WORKLOAD_IDENTITY_DOMAIN_URL == _|_
					code: "missing-field"
					blame: ["workloadIdentity"]
					message: "config.useWorkloadIdentity needs workloadIdentity"
					hint:    "set workloadIdentity.domainURL and workloadIdentity.resourceType"
				}
				needsClientSecret: {
					when: params.workloadIdentity.clientID != _|_ && params.workloadIdentity.clientSecret == _|_
					code: "missing-field"
					blame: ["workloadIdentity.clientSecret"]
					message: "workloadIdentity.clientID needs clientSecret"
				}
				clientSecretUnused: {
					when: params.workloadIdentity.clientID == _|_
					unused: ["workloadIdentity.clientSecret"]
					message: "there is no clientID that it belongs to"
				}
			}
			exchangeUnused: {
				when: !exchangesTokens && version >= 1_034_001
				unused: ["workloadIdentity"]
				message: "it applies only with config.useWorkloadIdentity"
			}
		}
	}

	// Load balancers and limits.
	if own && params.config != _|_ {
		let balances = [if balancer.disabled != _|_ {!balancer.disabled}, true][0]

		rules: {
			needsNetwork: {
				when: balances && config.vcn == _|_ && balancer.subnet1 == _|_
				code: "missing-field"
				blame: ["config.vcn"]
				message: "config needs vcn or loadBalancer.subnet1"
				hint:    "set one of them, or set config.loadBalancer.disabled to true"
			}
			balancerUnused: {
				when: !balances
				unused: [
					"config.loadBalancer.subnet1",
					"config.loadBalancer.subnet2",
					"config.loadBalancer.securityListManagementMode",
					"config.loadBalancer.securityLists",
					if version >= 13_000 {"config.tags.loadBalancer"},
				]
				message: "config.loadBalancer.disabled is true"
			}
			oneSubnet: {
				when:     balances && version < 7_000 && balancer.subnet1 != _|_ && balancer.subnet2 == _|_
				code:     "risky-setting"
				severity: "warning"
				blame: ["config.loadBalancer.subnet1"]
				message: "before 0.7.0 a public load balancer needs two subnets"
				hint:    "set subnet2, or annotate each Service with its own"
			}
			limitsUnused: {
				when: version >= 8_000 && config.rateLimiter.disableRateLimiter
				unused: [for limit in ["QPSRead", "BucketRead", "QPSWrite", "BucketWrite"] {"config.rateLimiter.rateLimit\(limit)"}]
				message: "config.rateLimiter.disableRateLimiter is true"
			}
		}
	}

	// Keys that older releases would skip in silence.
	rules: {
		regionKeyTooEarly: {
			when: version < 8_000
			unused: ["config.regionKey", "config.rateLimiter.disableRateLimiter"]
			message: "it needs version 0.8.0 or later, and version is \(params.version)"
		}
		metricsTooEarly: {
			when: version < 11_000
			unused: ["config.metrics"]
			message: "it needs version 0.11.0 or later, and version is \(params.version)"
		}
		tagsTooEarly: {
			when: version < 13_000
			unused: ["config.tags"]
			message: "it needs version v0.13.0 or later, and version is \(params.version)"
		}
		workloadIdentityTooEarly: {
			when: version < 1_034_001
			unused: ["config.useWorkloadIdentity", "workloadIdentity"]
			message: "it needs version v1.34.1 or later, and version is \(params.version)"
		}
	}

	// Oracle's code takes any text here and fails only at its first call, so these warn.
	if own && params.config != _|_ {
		for id in [
			if auth.tenancy != _|_ {path: "auth.tenancy", value: auth.tenancy, of: "tenancy"},
			if auth.user != _|_ {path: "auth.user", value: auth.user, of: "user"},
			if config.compartment != _|_ {path: "compartment", value: config.compartment, of: "compartment"},
			if config.vcn != _|_ {path: "vcn", value: config.vcn, of: "vcn"},
			if balancer.subnet1 != _|_ {path: "loadBalancer.subnet1", value: balancer.subnet1, of: "subnet"},
			if balancer.subnet2 != _|_ {path: "loadBalancer.subnet2", value: balancer.subnet2, of: "subnet"},
			if balancer.securityLists != _|_ for subnet, securityList in balancer.securityLists for id in [
				{path: "loadBalancer.securityLists", value: subnet, of: "subnet"},
				{path: "loadBalancer.securityLists", value: securityList, of: "securitylist"},
			] {id},
			if config.metrics.compartmentID != _|_ {path: "metrics.compartmentID", value: config.metrics.compartmentID, of: "compartment"},
		]

		// A tenancy is its own root compartment.
		if id.value !~ "^ocidv?1[.:](\(strings.Replace(id.of, "compartment", "compartment|tenancy", 1)))[.:]\\S+$" {
			rules: "\(id.path) \(id.of)": {
				when:     true
				code:     "risky-setting"
				severity: "warning"
				blame: ["config.\(id.path)"]
				message: "config.\(id.path) needs the OCID of a \(id.of), and has something else"
				hint:    "such an OCID starts with \"ocid1.\(id.of).\" and has no spaces"
			}
		}
		rules: oddFingerprint: {
			when:     auth.fingerprint !~ "^[0-9A-Fa-f]{2}(:[0-9A-Fa-f]{2}){15}$"
			code:     "risky-setting"
			severity: "warning"
			blame: ["config.auth.fingerprint"]
			message: "config.auth.fingerprint is not 16 pairs of hexadecimal digits, joined by colons"
			hint:    "copy it from the user's API keys in the OCI console"
		}
	}
}
