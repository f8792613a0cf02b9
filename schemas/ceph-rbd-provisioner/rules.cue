package rbdprovisioner

Rules: general: [_]: {
	params:     #Params
	version:    int
	kubernetes: int
	tags: [string]: int

	let own = params.securityContexts[_name]
	let user = [if own.runAsUser != _|_ {own.runAsUser}, params.podSecurityContext.runAsUser][0]
	let nonRoot = [if own.runAsNonRoot != _|_ {own.runAsNonRoot}, params.podSecurityContext.runAsNonRoot][0]

	rules: {
		kubernetesTooNew: {
			when: kubernetes >= _kubernetesSince.noRBDPlugin
			code: "unsupported-kubernetes"
			blame: []
			message: "Kubernetes 1.31 removed the in-tree RBD plugin, so no volume of \(_name) can be mounted"
			hint:    "use the addon ceph-csi-rbd"
		}
		deprecated: {
			when:     kubernetes >= _kubernetesSince.noSelfLink && kubernetes < _kubernetesSince.noRBDPlugin
			code:     "deprecated-addon"
			severity: "warning"
			blame: []
			message: "\(_name) leaves claims pending once the API server omits selfLink, as it does from Kubernetes 1.20, and its volumes cannot be mounted from 1.31"
			hint:    "move to the addon ceph-csi-rbd"
		}
		lockName: {
			when: version >= _since.programV2 && params.provisionerName =~ "[A-Z_]"
			code: "invalid-value"
			blame: ["provisionerName"]
			message: "provisionerName also names this version's leader lock, so it cannot have capitals or underscores"
		}
		rollingUnused: {
			when: params.strategy.type == "Recreate"
			unused: ["strategy.maxUnavailable", "strategy.maxSurge"]
			message: "it applies only with strategy.type RollingUpdate"
		}
		weightUnused: {
			when: params.antiAffinity.type != "preferred"
			unused: ["antiAffinity.weight"]
			message: "it applies only with antiAffinity.type preferred"
		}
		topologyUnused: {
			when: params.antiAffinity.type == "none"
			unused: ["antiAffinity.topologyKey"]
			message: "antiAffinity.type is none"
		}
		rootRefused: {
			when: nonRoot && user == 0
			code: "conflicting-parameters"
			blame: ["securityContexts.\(_name).runAsNonRoot", "podSecurityContext.runAsNonRoot"]
			message: "runAsNonRoot is true and runAsUser is 0, so the provisioner would never start"
			hint:    "set runAsUser, which defaults to 0, to another user"
		}
		waitsForever: {
			when:     len(params.waitFor.containers) > 0
			code:     "risky-setting"
			severity: "warning"
			blame: ["waitFor.containers"]
			message: "the pods will wait forever: none of their containers starts until the waiting is over"
			hint:    "name other pods in waitFor.pods"
		}
		waiterTooOld: {
			when:     len(params.waitFor.customResources) > 0 && tags.init < _initSince.customResources
			code:     "risky-setting"
			severity: "warning"
			blame: ["waitFor.customResources"]
			message: "kubernetes-entrypoint waits for custom resources only from v1.0.0"
			hint:    "raise images.init.tag"
		}
		if params.storageClass != _|_ {
			featuresUnused: {
				when: params.storageClass.imageFormat == "1" && params.storageClass.imageFeatures != ""
				unused: ["storageClass.imageFeatures"]
				message: "images of format 1 have no features"
			}
			mountOptionsTooEarly: {
				when: version < _since.programV2
				unused: ["storageClass.mountOptions"]
				message: "it needs an image dated 20200217 or later, and version is \(params.version)"
			}
		}
	}
}
