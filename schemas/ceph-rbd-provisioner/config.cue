package rbdprovisioner

_script: "provisioner-rbd-start.sh"

Objects: config: [_]: {
	params: #Params

	// No parameter is pasted into the script, and it has no variable in braces,
	// which Flux would substitute.
	objects: [{
		apiVersion: "v1"
		kind:       "ConfigMap"
		metadata: name: "\(params.releaseName)-ceph-prov-bin"
		data: (_script): """
			#!/bin/sh
			# A volume is deleted only under the identity that created it, so all pods share one.
			exec /usr/local/bin/rbd-provisioner -id "$PROVISIONER_NAME" "$@"

			"""
	}]
}
