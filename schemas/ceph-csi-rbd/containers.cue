package cephcsi

// What the containers of both pods share.

_podIPEnv: {name: "POD_IP", valueFrom: fieldRef: fieldPath: "status.podIP"}

// The driver looks in this namespace for the Secret of a key management service.
_podNamespaceEnv: {name: "POD_NAMESPACE", valueFrom: fieldRef: fieldPath: "metadata.namespace"}
_nodeIDEnv: {name: "NODE_ID", valueFrom: fieldRef: fieldPath: "spec.nodeName"}
_addonsEndpointEnv: {name: "CSI_ADDONS_ENDPOINT", value: "unix:///csi/csi-addons.sock"}

_socketMounts: [{name: "socket-dir", mountPath: "/csi"}]

// What it takes to talk to Ceph.
_cephMounts: [
	{name: "ceph-config", mountPath: "/etc/ceph/"},
	{name: "ceph-csi-config", mountPath: "/etc/ceph-csi-config/"},
	{name: "keys-tmp-dir", mountPath: "/tmp/csi/keys"},
]

_pluginMounts: [
	_socketMounts[0],
	for mount in _cephMounts {mount},
	{name: "ceph-csi-encryption-kms-config", mountPath: "/etc/ceph-csi-encryption-kms-config/"},
	{name: "oidc-token", mountPath: "/run/secrets/tokens", readOnly: true},
	{name: "host-dev", mountPath: "/dev"},
	{name: "host-sys", mountPath: "/sys"},
	{name: "lib-modules", mountPath: "/lib/modules", readOnly: true},
]

_pluginVolumes: [
	{name: "ceph-config", configMap: name: "ceph-config"},
	{name: "ceph-csi-config", configMap: name: "ceph-csi-config"},
	{name: "keys-tmp-dir", emptyDir: medium: "Memory"},
	{name: "ceph-csi-encryption-kms-config", configMap: name: "ceph-csi-encryption-kms-config"},
	{name: "oidc-token", projected: sources: [{serviceAccountToken: {path: "oidc-token", audience: "ceph-csi-kms", expirationSeconds: 3600}}]},
	{name: "host-dev", hostPath: path: "/dev"},
	{name: "host-sys", hostPath: path: "/sys"},
	{name: "lib-modules", hostPath: path: "/lib/modules"},
]

_livenessArgs: ["--type=liveness", "--endpoint=$(CSI_ENDPOINT)", "--metricspath=/metrics", "--polltime=60s", "--timeout=3s"]
