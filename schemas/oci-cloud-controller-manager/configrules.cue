package ociccm

import "addgen.dev/addgen/cue/oci"

Rules: config: [_]: {
	params: #Params
	cluster: {...}
	version: int

	let balancer = params.config.loadBalancer
	let usesKey = !params.config.useInstancePrincipals && [if params.config.useWorkloadIdentity != _|_ {!params.config.useWorkloadIdentity}, true][0]
	let needed = [if version < _since.secondFormat && cluster.region == _|_ {"region"}, "tenancy", "user", "key", "fingerprint"]

	rules: {
		if params.existingSecret == _|_ && params.config != _|_ {
			(oci.ConfigRules & {run: {
				config: params.config
				region: cluster.region
				apiKey: [if usesKey for field in needed {field}]
				ids: [
					if config.vcn != _|_ {path: "vcn", value: config.vcn, of: "vcn"},
					for key in ["subnet1", "subnet2"] if balancer[key] != _|_ {path: "loadBalancer.\(key)", value: balancer[key], of: "subnet"},
					if balancer.securityLists != _|_ for subnet, securityList in balancer.securityLists for id in [
						{path: "loadBalancer.securityLists", value: subnet, of: "subnet"},
						{path: "loadBalancer.securityLists", value: securityList, of: "securitylist"},
					] {id},
					if config.metrics.compartmentID != _|_ {path: "metrics.compartmentID", value: config.metrics.compartmentID, of: "compartment"},
				]
			}}).run.rules
		}
	}
}

// Load balancers and limits.
Rules: balancers: [_]: {
	params:  #Params
	version: int

	rules: {}
	if params.existingSecret == _|_ && params.config != _|_ {
		let config = params.config
		let balancer = config.loadBalancer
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
					if version >= _since.tags {"config.tags.loadBalancer"},
				]
				message: "config.loadBalancer.disabled is true"
			}
			oneSubnet: {
				when:     balances && version < _since.regionalSubnets && balancer.subnet1 != _|_ && balancer.subnet2 == _|_
				code:     "risky-setting"
				severity: "warning"
				blame: ["config.loadBalancer.subnet1"]
				message: "before 0.7.0 a public load balancer needs two subnets"
				hint:    "set subnet2, or annotate each Service with its own"
			}
			oneSubnetTwice: {
				when:     balances && balancer.subnet1 == balancer.subnet2
				code:     "risky-setting"
				severity: "warning"
				blame: ["config.loadBalancer.subnet2"]
				message: "subnet2 is the same as subnet1, and OCI refuses a load balancer that names a subnet twice"
				hint:    "remove subnet2 if subnet1 is regional, or else give one in another availability domain"
			}
			limitsUnused: {
				when: version >= _since.secondFormat && config.rateLimiter.disableRateLimiter
				unused: [for limit in ["QPSRead", "BucketRead", "QPSWrite", "BucketWrite"] {"config.rateLimiter.rateLimit\(limit)"}]
				message: "config.rateLimiter.disableRateLimiter is true"
			}
		}
	}
}
