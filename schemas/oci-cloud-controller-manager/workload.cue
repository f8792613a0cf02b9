package ociccm

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"
	"encoding/json"

	"addgen.dev/addgen/cue/kit"
)

// The Secret shares the DaemonSet's group, since the pods carry its checksum.
Objects: workload: [_]: {
	params: {...} // #Params would reorder the file's keys, and so restart the pods
	cluster: {...}
	version:    int
	kubernetes: int

	let own = params.existingSecret == _|_
	let podLabels = {component: _name, tier: "control-plane"}
	let secretName = [if own {_name}, params.existingSecret][0]

	// Base64, unlike stringData, is safe from tools that substitute variables.
	let secretData = {
		(_configFile): base64.Encode(null, (_cloudConfig & {#config: params.config, #version: version, #region: cluster.region}).text)
		if params.workloadIdentity.clientSecret != _|_ {
			(_clientSecretKey): base64.Encode(null, params.workloadIdentity.clientSecret)
		}
	}

	objects: [
		if own {apiVersion: "v1", kind: "Secret", metadata: name: _name, type: "Opaque", data: secretData},
		{
			apiVersion: "apps/v1"
			kind:       "DaemonSet"
			metadata: {name: _name, labels: "k8s-app": _name}
			spec: {
				updateStrategy: type:  "RollingUpdate"
				selector: matchLabels: podLabels
				template: metadata: {
					labels: podLabels
					if own {annotations: "checksum/config": hex.Encode(sha256.Sum256(json.Marshal(secretData)))}
				}
				template: spec: {
					serviceAccountName: _account
					hostNetwork:        true
					affinity: nodeAffinity: requiredDuringSchedulingIgnoredDuringExecution: nodeSelectorTerms: [
						if kubernetes < kit.KubernetesSince.noMasterLabel {matchExpressions: [{key: "node-role.kubernetes.io/master", operator: "Exists"}]},
						if kubernetes >= kit.KubernetesSince.controlPlaneRole {matchExpressions: [{key: "node-role.kubernetes.io/control-plane", operator: "Exists"}]},
					]
					tolerations: [
						{key: "node.cloudprovider.kubernetes.io/uninitialized", value: "true", effect: "NoSchedule"},
						if kubernetes >= kit.KubernetesSince.controlPlaneRole {key: "node-role.kubernetes.io/control-plane", operator: "Exists", effect: "NoSchedule"},
						if kubernetes < kit.KubernetesSince.noMasterTaint {key: "node-role.kubernetes.io/master", operator: "Exists", effect: "NoSchedule"},
					]
					containers: [{
						name: _name
						command: ["/usr/local/bin/oci-cloud-controller-manager"]
						args: [
							"--cloud-config=/etc/oci/\(_configFile)",
							"--cloud-provider=oci",
							if version < _since.leases {"--leader-elect-resource-lock=configmaps"},
							if version >= _since.leases && version < _since.onlyLeases {"--leader-elect-resource-lock=configmapsleases"},
							if version >= _since.onlyLeases {"--leader-elect-resource-lock=leases"},
							if (version & #ServesAccounts) != _|_ {"--concurrent-service-syncs=3"},
							if version < _since.longFlags {"-v=2"},
							if version >= _since.longFlags {"--v=2"},
						]
						if version >= _since.flexCIDR || params.config.metrics != _|_ {
							env: [
								if version >= _since.flexCIDR {name: "ENABLE_FLEX_CIDR_CONTROLLER", value: "false"},
								if params.config.metrics != _|_ {name: "CONFIG_YAML_FILENAME", value: "/etc/oci/\(_configFile)"},
								if params.workloadIdentity != _|_
								for variable in (_tokenExchange & {#identity: params.workloadIdentity, #secret: secretName}).env {variable},
							]
						}
						volumeMounts: [
							{name: "cfg", mountPath: "/etc/oci", readOnly: true},
							{name: "kubernetes", mountPath: "/etc/kubernetes", readOnly: true},
						]
					}]
					volumes: [
						{name: "cfg", secret: "secretName": secretName},
						{name: "kubernetes", hostPath: path: "/etc/kubernetes"},
					]
				}
			}
		},
	]
}
