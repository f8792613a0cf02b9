package ociccm

Rules: general: [_]: {
	params: #Params
	cluster: {...}
	version:    int
	kubernetes: int

	let own = params.existingSecret == _|_
	let config = [if params.config != _|_ {params.config}, {loadBalancer: {}}][0]
	let auth = [if config.auth != _|_ {config.auth}, {}][0]
	let exchangesTokens = [if config.useWorkloadIdentity != _|_ {config.useWorkloadIdentity}, false][0]

	let supported = [for row in _supported if version >= row.since {row}][0]
	let oldest = [if version >= _since.numberedAsKube {mod(div(version, 1_000), 1_000)}, supported.oldest][0]
	let minor = mod(div(kubernetes, 1_000), 1_000)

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
			when: minor < oldest
			code: "unsupported-kubernetes"
			blame: ["version"]
			message: "version \(params.version) needs Kubernetes 1.\(oldest) or later"
			hint:    "leave version out to get the release for this cluster"
		}
		kubernetesTooNew: {
			when:     version < _since.followsKube && minor > supported.newest
			code:     "unsupported-kubernetes"
			severity: "warning"
			blame: ["version"]
			message: "Oracle does not support version \(params.version) after Kubernetes 1.\(supported.newest)"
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
				when: version >= _since.leases && argument =~ "^--leader-elect-resource-lock=(configmaps|endpoints)$" ||
					version >= _since.noMixedLocks && argument =~ "^--leader-elect-resource-lock=(configmaps|endpoints)leases$"
				code: "unsupported-flag"
				blame: ["extraArgs.\(_name)"]
				message: "version \(params.version) no longer has the lock in \(argument)"
				hint:    "remove the flag, or use the lock \"leases\""
			}
		}
	}

	// Credentials.
	if own && params.config != _|_ {
		rules: {
			apiKeyUnused: {
				when: config.useInstancePrincipals || exchangesTokens && version >= _since.workloadIdentity
				unused: [
					if version < _since.readsTenancy {"config.auth.tenancy"},
					for field in ["user", "key", "passphrase", "fingerprint"] {"config.auth.\(field)"},
				]
				if config.useInstancePrincipals {message: "with useInstancePrincipals the controller uses no API key"}
				if !config.useInstancePrincipals {message: "with useWorkloadIdentity the controller uses no API key"}
			}
			regionRefused: {
				when: config.useInstancePrincipals && version < _since.secondFormat && auth.region != _|_
				code: "conflicting-parameters"
				blame: ["config.auth.region"]
				message: "before 0.8.0 the controller refuses auth.region together with useInstancePrincipals"
				hint:    "remove region"
			}
			twoIdentities: {
				when: config.useInstancePrincipals && exchangesTokens && version >= _since.workloadIdentity
				code: "conflicting-parameters"
				blame: ["config.useWorkloadIdentity"]
				message: "useWorkloadIdentity and useInstancePrincipals cannot both be true"
				hint:    "keep one of them"
			}
			if exchangesTokens && !config.useInstancePrincipals && version >= _since.workloadIdentity {
				needsRegion: {
					when: auth.region == _|_ && cluster.region == _|_
					code: "missing-field"
					blame: ["config.auth.region"]
					message: "useWorkloadIdentity needs config.auth.region or cluster.region"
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
				when: !exchangesTokens && version >= _since.workloadIdentity
				unused: ["workloadIdentity"]
				message: "it applies only with config.useWorkloadIdentity"
			}
		}
	}

	// Keys that older releases would skip in silence.
	rules: {
		regionKeyTooEarly: {
			when: version < _since.secondFormat
			unused: ["config.regionKey", "config.rateLimiter.disableRateLimiter"]
			message: "it needs version 0.8.0 or later, and version is \(params.version)"
		}
		metricsTooEarly: {
			when: version < _since.metrics
			unused: ["config.metrics"]
			message: "it needs version 0.11.0 or later, and version is \(params.version)"
		}
		tagsTooEarly: {
			when: version < _since.tags
			unused: ["config.tags"]
			message: "it needs version v0.13.0 or later, and version is \(params.version)"
		}
		workloadIdentityTooEarly: {
			when: version < _since.workloadIdentity
			unused: ["config.useWorkloadIdentity", "workloadIdentity"]
			message: "it needs version v1.34.1 or later, and version is \(params.version)"
		}
	}
}
