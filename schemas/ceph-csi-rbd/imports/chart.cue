package imports

// The defaults of chart 3.12, where they are not empty and no parameter has them.
_chartDefaults: {
	rbac: create: true
	for part in ["nodeplugin", "provisioner"] {
		serviceAccounts: (part): create: true
		(part): {
			name: part
			httpMetrics: {enabled: true, service: {enabled: true, servicePort: 8080, type: "ClusterIP"}}
			profiling: enabled: false
		}
	}
	nodeplugin: {
		plugin: image: {tag: "canary", pullPolicy: "IfNotPresent"}
		registrar: image: pullPolicy: "IfNotPresent"
	}
	provisioner: {
		deployController:    true
		setmetadata:         true
		timeout:             "60s"
		hardMaxCloneDepth:   8
		softMaxCloneDepth:   4
		maxSnapshotsOnImage: 450
		minSnapshotsOnImage: 250
		for sidecar in ["provisioner", "attacher", "resizer", "snapshotter"] {(sidecar): image: pullPolicy: "IfNotPresent"}
		for sidecar in ["attacher", "resizer"] {(sidecar): {name: sidecar, enabled: true}}
		snapshotter: args: enableVolumeGroupSnapshots: false
	}
	storageClass: {
		create:               false
		name:                 "csi-rbd-sc"
		clusterID:            "<cluster-ID>"
		allowVolumeExpansion: true
		for use in ["provisioner", "controllerExpand", "nodeStage"] {"\(use)Secret": "csi-rbd-secret"}
	}
	secret: {
		create:               false
		name:                 "csi-rbd-secret"
		userID:               "<plaintext ID>"
		userKey:              "<Ceph auth key corresponding to userID above>"
		encryptionPassphrase: "test_passphrase"
	}
	CSIDriver: {fsGroupPolicy: "File", seLinuxMount: true}
	logSlowOperationInterval:   "30s"
	provisionerSocketFile:      "csi-provisioner.sock"
	pluginSocketFile:           "csi.sock"
	cephLogDirHostPath:         "/var/log/ceph"
	configMapName:              "ceph-csi-config"
	externallyManagedConfigmap: false
	cephConfConfigMapName:      "ceph-config"
	kmsConfigMapName:           "ceph-csi-encryption-kms-config"
}
