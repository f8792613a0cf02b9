package ocicsi

import "strings"

Objects: node: [_]: {
	params:  #Params
	version: int

	let kubelet = strings.TrimSuffix(params.kubeletDir, "/")
	let lustre = (version & #MountsLustre) != _|_ && [if params.lustre != _|_ {params.lustre}, true][0]
	let drivers = [_drivers.block, _drivers.fss, if lustre {_drivers.lustre}]

	let plugin = {
		name: "oci-csi-node-driver"
		command: ["/usr/local/bin/oci-csi-node-driver"]
		args: [
			"--v=2",
			"--endpoint=unix:///csi/csi.sock",
			"--nodeid=$(KUBE_NODE_NAME)",
			"--loglevel=\(params.logLevel)",
			"--fss-endpoint=unix:///fss/csi.sock",
			if lustre {"--lustre-endpoint=unix:///lustre/csi.sock"},
		]
		env: [
			{name: "KUBE_NODE_NAME", valueFrom: fieldRef: fieldPath: "spec.nodeName"},
			{name: "PATH", value: "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/host/usr/bin:/host/sbin"},
			if lustre {name: "LUSTRE_DRIVER_ENABLED", value: "true"},
		]
		securityContext: privileged: true
		volumeMounts: [
			for driver in drivers {name: driver.volume, mountPath: driver.dir},
			{name: "pods-mount-dir", mountPath: kubelet, mountPropagation: "Bidirectional"},
			{name: "device-dir", mountPath: "/dev"},
			{name: "host-root", mountPath: "/host", mountPropagation: "HostToContainer"},
			{name: "encrypt-pods-mount-dir", mountPath: "/host\(kubelet)", mountPropagation: "Bidirectional"},
			for scripts in _scripts for command in scripts.commands {name: scripts.volume, mountPath: "/sbin/\(command)", subPath: command},
		]
	}

	objects: [{
		apiVersion: "apps/v1"
		kind:       "DaemonSet"
		metadata: name: _node
		spec: selector: matchLabels: app: _node
		spec: template: metadata: labels: {app: _node, role: "csi-oci"}
		spec: template: spec: {
			serviceAccountName: _account
			hostNetwork:        true
			tolerations: [{operator: "Exists"}]
			containers: [
				plugin,
				for driver in drivers {
					name: driver.registrar
					args: ["--csi-address=\(driver.dir)/csi.sock", "--kubelet-registration-path=\(kubelet)/plugins/\(driver.name)/csi.sock"]
					securityContext: privileged: true
					volumeMounts: [{name: driver.volume, mountPath: driver.dir}, {name: "registration-dir", mountPath: "/registration"}]
				},
			]
			volumes: [
				{name: "registration-dir", hostPath: {path: "\(kubelet)/plugins_registry/", type: "DirectoryOrCreate"}},
				for driver in drivers {name: driver.volume, hostPath: {path: "\(kubelet)/plugins/\(driver.name)", type: "DirectoryOrCreate"}},
				{name: "pods-mount-dir", hostPath: {path: kubelet, type: "Directory"}},
				{name: "encrypt-pods-mount-dir", hostPath: {path: kubelet, type: "Directory"}},
				{name: "device-dir", hostPath: path: "/dev"},
				{name: "host-root", hostPath: {path: "/", type: "Directory"}},
				for object, scripts in _scripts {name: scripts.volume, configMap: {name: object, defaultMode: 0o755}},
			]
		}
	}]
}

// The node's own programs must do the mounting, so a script takes the place of each in the container.
Objects: scripts: [_]: objects: [for object, scripts in _scripts {
	apiVersion: "v1"
	kind:       "ConfigMap"
	metadata: name: object
	data: {for command in scripts.commands {(command): "#!/bin/sh\nPATH=/sbin:/usr/local/sbin:/usr/sbin:/bin:/usr/local/bin:/usr/bin\nexec chroot /host \(command) \"$@\"\n"}}
}]

// By ConfigMap.
_scripts: {
	"oci-csi-iscsiadm": {volume: "chroot-iscsiadm", commands: ["iscsiadm"]}
	"oci-fss-csi": {volume: "fss-driver-mounts", commands: ["mount", "umount", "umount.oci-fss"]}
}
