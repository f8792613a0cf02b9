package csi

// Each sidecar's entry for Addon.flags.

ProvisionerFlags: {
	"--enable-leader-election": {removed: "v2.0.0", use: "--leader-election"}
	"--leader-election-type": {removed: "v2.0.0", use: "--leader-election"}
	"--connection-timeout": {removed: "v2.0.0", use: "--timeout"}
	"--provisioner": removed: "v2.0.0"
	"--capacity-controller-deployment-mode": {since: "v2.0.0", removed: "v2.1.0", use: "--enable-capacity"}
	"--strict-topology": since:                "v1.2.1"
	"--extra-create-metadata": since:          "v1.6.0"
	"--leader-election": since:                "v2.0.0"
	"--default-fstype": since:                 "v2.0.0"
	"--kube-api-qps": since:                   "v2.0.0"
	"--kube-api-burst": since:                 "v2.0.0"
	"--http-endpoint": since:                  "v2.1.0"
	"--enable-capacity": since:                "v2.1.0"
	"--immediate-topology": since:             "v2.1.0"
	"--leader-election-lease-duration": since: "v3.0.0"
	"--kube-api-capacity-qps": since:          "v3.2.0"
	"--prevent-volume-mode-conversion": since: "v3.2.0"
	"--automaxprocs": since:                   "v6.0.0"
	"--snapshot-orphan-sweep-interval": {since: "v6.2.1", backports: ["v6.0.2", "v6.1.2"]}
}

AttacherFlags: {
	"--leader-election-type": {removed: "v2.0.0", use: "--leader-election"}
	"--connection-timeout": {removed: "v2.0.0", use: "--timeout"}
	"--worker-threads": since:                 "v2.0.0"
	"--reconcile-sync": since:                 "v2.1.0"
	"--http-endpoint": since:                  "v3.1.0"
	"--kube-api-qps": since:                   "v3.2.0"
	"--kube-api-burst": since:                 "v3.2.0"
	"--leader-election-lease-duration": since: "v3.3.0"
	"--default-fstype": since:                 "v3.5.0"
	"--max-grpc-log-length": since:            "v4.2.0"
	"--max-entries": since:                    "v4.4.0"
	"--automaxprocs": since:                   "v4.9.0"
	"--feature-gates": since:                  "v4.10.0"
}

SnapshotterFlags: {
	"--connection-timeout": {removed: "v2.0.0", use: "--timeout"}
	"--snapshotter": removed: "v2.0.0"
	"--enable-volume-group-snapshots": {since: "v6.3.0", removed: "v8.2.0", use: "--feature-gates=CSIVolumeGroupSnapshot=true"}
	"--worker-threads": since:                 "v2.1.0"
	"--extra-create-metadata": since:          "v4.0.0"
	"--http-endpoint": since:                  "v4.0.0"
	"--retry-interval-max": since:             "v4.2.0"
	"--leader-election-lease-duration": since: "v4.2.0"
	"--kube-api-qps": since:                   "v5.0.0"
	"--kube-api-burst": since:                 "v5.0.0"
	"--feature-gates": since:                  "v8.2.0"
	"--automaxprocs": since:                   "v8.3.0"
}

ResizerFlags: {
	"--csiTimeout": {removed: "v1.0.0", use: "--timeout"}
	"--retry-interval-max": since:             "v0.5.0"
	"--timeout": since:                        "v1.0.0"
	"--handle-volume-inuse-error": since:      "v1.0.0"
	"--kube-api-qps": since:                   "v1.0.0"
	"--kube-api-burst": since:                 "v1.0.0"
	"--http-endpoint": since:                  "v1.1.0"
	"--feature-gates": since:                  "v1.2.0"
	"--leader-election-lease-duration": since: "v1.3.0"
	"--extra-modify-metadata": since:          "v1.13.0"
	"--automaxprocs": since:                   "v1.14.0"
}

RegistrarFlags: {
	"--http-endpoint": since: "v2.1.0"
	"--timeout": since:       "v2.1.0"
	"--automaxprocs": since:  "v2.14.0"
}

LivenessProbeFlags: {
	"--http-endpoint": since: "v2.2.0"
	"--automaxprocs": since:  "v2.16.0"
}
