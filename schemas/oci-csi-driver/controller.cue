package ocicsi

import (
	"crypto/sha256"
	"encoding/base64"
	"encoding/hex"

	"addgen.dev/addgen/cue/oci"
)

// The Secret shares the Deployment's group, since the pods carry its checksum.
Objects: controller: [_]: {
	params: #Params
	cluster: {...}
	version: int

	let own = params.existingSecret == _|_
	let secret = [if own {"oci-volume-provisioner"}, params.existingSecret][0]
	let lustre = (version & #ProvisionsLustre) != _|_ && [if params.lustre != _|_ {params.lustre}, true][0]
	let address = "--csi-address=\(_socketDir)/csi.sock"
	let lease = "--leader-election-namespace=\(params.namespace)"

	let file = base64.Encode(null, (oci.Config & {run: content: {
		for key, value in params.config if key != "auth" {(key): value}
		if params.config.auth != _|_ for key, value in params.config.auth {auth: (key): value}
		if !params.config.useInstancePrincipals && params.config.auth.region == _|_ && cluster.region != _|_ {auth: region: cluster.region}

		// Deprecated, and yet the only spelling that reaches Oracle's SDK.
		if params.config.auth.passphrase != _|_ {auth: key_passphrase: params.config.auth.passphrase}
	}}).run.text)

	let containers = [
		for kind, driver in _drivers if kind != "lustre" || lustre {
			name: driver.provisioner
			args: [
				"--csi-address=\(_socketDir)/\(driver.prefix).sock",
				"--volume-name-prefix=\(driver.prefix)",
				"--feature-gates=Topology=true",
				if kind != "lustre" {"--timeout=120s"},
				if kind == "lustre" for flag in ["--timeout=720s", "--worker-threads=15", "--default-fstype=lustre"] {flag},
				"--leader-election",
				lease,
			]
			volumeMounts: [_configMount, _socketMount]
		},
		{name: "csi-attacher", args: [address, "--timeout=120s", "--leader-election=true", lease], volumeMounts: [_configMount, _socketMount]},
		{name: "csi-resizer", args: [address, "--leader-election"], volumeMounts: [_socketMount]},
		if params.snapshotController {name: "snapshot-controller", args: ["--leader-election"], volumeMounts: [_socketMount]},
		if params.volumeSnapshots {name: "csi-snapshotter", args: [address, "--leader-election"], volumeMounts: [_socketMount]},
		{
			name: "oci-csi-controller-driver"
			command: ["/usr/local/bin/oci-csi-controller-driver"]
			args: [
				"--endpoint=unix:/\(_socketDir)/csi.sock",
				"--fss-csi-endpoint=unix:/\(_socketDir)/csi-fss.sock",
				if lustre {"--lustre-csi-endpoint=unix:/\(_socketDir)/csi-lustre.sock"},
			]
			if lustre {env: [{name: "LUSTRE_CSI_CONTROLLER_DRIVER_ENABLED", value: "true"}]}
			volumeMounts: [_configMount, {name: "kubernetes", mountPath: "/etc/kubernetes", readOnly: true}, _socketMount]
		},
	]

	objects: [
		if own {apiVersion: "v1", kind: "Secret", metadata: name: secret, type: "Opaque", data: "config.yaml": file},
		{
			apiVersion: "apps/v1"
			kind:       "Deployment"
			metadata: name: _controller
			spec: selector: matchLabels: app: _controller
			spec: template: metadata: {
				labels: {app: _controller, role: "csi-oci"}
				if own {annotations: "checksum/config": hex.Encode(sha256.Sum256(file))}
			}
			spec: template: spec: {
				serviceAccountName: _account
				hostNetwork:        true
				affinity: nodeAffinity: requiredDuringSchedulingIgnoredDuringExecution: nodeSelectorTerms: [
					{matchExpressions: [{key: "node-role.kubernetes.io/control-plane", operator: "Exists"}]},
				]
				tolerations: [{operator: "Exists"}]
				"containers": containers
				volumes: [
					{name: "config", "secret": secretName: secret},
					{name: "kubernetes", hostPath: path: "/etc/kubernetes"},
					{name: "shared-tmpfs", emptyDir: {}},
				]
			}
		},
	]
}

_socketDir: "/var/run/shared-tmpfs"
_socketMount: {name: "shared-tmpfs", mountPath: _socketDir}
_configMount: {name: "config", mountPath: "/etc/oci/", readOnly: true}
