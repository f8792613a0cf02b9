package rbdprovisioner

import (
	"strings"

	"addgen.dev/addgen/cue/kit"
)

Objects: storage: [_]: {
	params: #Params
	cluster: {...}

	let class = params.storageClass
	let account = "\(params.releaseName)-\(_name)"
	let secretNamespace = [if class.adminSecretNamespace != _|_ {class.adminSecretNamespace}, params.namespace][0]

	objects: [
		if params.storageClass != _|_ {
			apiVersion: "storage.k8s.io/v1"
			kind:       "StorageClass"
			metadata: {
				name: class.name
				if class.default {annotations: "storageclass.kubernetes.io/is-default-class": "true"}
			}
			provisioner:          params.provisionerName
			allowVolumeExpansion: true
			if class.reclaimPolicy != _|_ {reclaimPolicy: class.reclaimPolicy}
			if class.mountOptions != _|_ {mountOptions: class.mountOptions}
			parameters: {
				monitors: [if class.monitors != _|_ {strings.Join(class.monitors, ",")}, "ceph-mon.\(params.namespace).svc.\(cluster.domain):6789"][0]
				pool:        class.pool
				imageFormat: class.imageFormat
				if class.imageFormat == "2" && class.imageFeatures != "" {imageFeatures: class.imageFeatures}
				if class.fsType != _|_ {fsType: class.fsType}
				adminId:              class.adminID
				adminSecretName:      class.adminSecretName
				adminSecretNamespace: secretNamespace
				userId:               class.userID
				userSecretName:       class.userSecretName
				if class.userSecretNamespace != _|_ {userSecretNamespace: class.userSecretNamespace}
			}
		},

		if secretNamespace != params.namespace
		let role = "\(account)-admin-secret"
		for object in [
			{
				apiVersion: "rbac.authorization.k8s.io/v1"
				kind:       "Role"
				metadata: {name: role, namespace: secretNamespace}
				rules: [{apiGroups: [""], resources: ["secrets"], resourceNames: [class.adminSecretName], verbs: ["get"]}]
			},
			kit.#Binding & {kind: "RoleBinding", metadata: {name: role, namespace: secretNamespace}, #role: role, #account: account},
		] {object},
	]
}
