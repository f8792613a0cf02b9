package cephcsi

import "encoding/json"

Objects: config: [_]: {
	params: #Params

	let files = {
		"ceph-config": {
			"ceph.conf": [if params.cephConf != _|_ {params.cephConf}, _cephConf][0]

			// Ceph's tools want the file to exist. Keys come from the Secret.
			keyring: ""
		}
		"ceph-csi-config": {
			"config.json": json.Marshal([
				{
					clusterID: params.clusterID
					monitors:  params.monitors
					if params.radosNamespace != _|_ {rbd: radosNamespace: params.radosNamespace}
				},
				if params.extraClusters != _|_ for id, extra in params.extraClusters {
					clusterID: id
					monitors:  extra.monitors
					if extra.radosNamespace != _|_ {rbd: radosNamespace: extra.radosNamespace}
				},
			])
			"cluster-mapping.json": "[]"
		}
		"ceph-csi-encryption-kms-config": "config.json": [if params.kms != _|_ {json.Marshal(params.kms)}, "{}"][0]
	}

	objects: [for configMap, content in files {
		apiVersion: "v1"
		kind:       "ConfigMap"
		metadata: {name: configMap, labels: _nodeLabels}
		data: content
	}]
}

_cephConf: """
	[global]
	  auth_cluster_required = cephx
	  auth_service_required = cephx
	  auth_client_required = cephx

	"""
