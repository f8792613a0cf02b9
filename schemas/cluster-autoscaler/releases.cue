package autoscaler

// The autoscaler holds a copy of the scheduler, so each release is for one minor release of Kubernetes.
Addon: releases: [
	{version: "v1.29.5", images: "cluster-autoscaler": "registry.k8s.io/autoscaling/cluster-autoscaler"},
	{version: "v1.30.7", kubernetes: first: "1.30"},
	{version: "v1.31.5", kubernetes: first: "1.31"},
	{version: "v1.32.7", kubernetes: first: "1.32"},
	{version: "v1.33.5", kubernetes: first: "1.33"},
	{version: "v1.34.4", kubernetes: first: "1.34"},
	{version: "v1.35.1", kubernetes: first: "1.35"},
	{version: "v1.36.0", kubernetes: first: "1.36"},
]

Addon: flags: "cluster-autoscaler": {
	"--max-empty-bulk-delete": {removed: "v1.33.0", use: "--max-scale-down-parallelism"}
	"--parallel-drain": removed:                         "v1.32.0"
	"--gce-expander-ephemeral-storage-support": removed: "v1.33.0"
	"--max-autoprovisioned-node-group-count": removed:   "v1.33.0"
	"--node-autoprovisioning-enabled": removed:          "v1.33.0"

	"--enable-provisioning-requests": since: "v1.30.0"
	"--frequent-loops-enabled": since:       "v1.30.0"

	"--async-node-groups": since:                  "v1.31.0"
	"--bulk-mig-instances-listing-enabled": since: "v1.31.0"
	"--enable-proactive-scaleup": since:           "v1.31.0"
	"--max-binpacking-time": since:                "v1.31.0"
	"--pod-injection-limit": since:                "v1.31.0"

	"--check-capacity-batch-processing": since:                    "v1.32.0"
	"--check-capacity-provisioning-request-batch-timebox": since:  "v1.32.0"
	"--check-capacity-provisioning-request-max-batch-size": since: "v1.32.0"
	"--enable-dynamic-resource-allocation": since:                 "v1.32.0"
	"--force-delete-unregistered-nodes": since:                    "v1.32.0"
	"--provisioning-request-initial-backoff-time": since:          "v1.32.0"
	"--provisioning-request-max-backoff-cache-size": since:        "v1.32.0"
	"--provisioning-request-max-backoff-time": since:              "v1.32.0"

	"--blocking-system-pod-distruption-timeout": since: "v1.33.0"
	"--check-capacity-processor-instance": since:       "v1.33.0"
	"--cluster-snapshot-parallelism": since:            "v1.33.0"

	"--capacity-buffer-controller-enabled": since:    "v1.34.0"
	"--capacity-buffer-pod-injection-enabled": since: "v1.34.0"
	"--node-deletion-candidate-ttl": since:           "v1.34.0"

	"--allowed-scheduler-names": since:                 "v1.35.0"
	"--enable-csi-node-aware-scheduling": since:        "v1.35.0"
	"--max-node-skip-eval-time-tracker-enabled": since: "v1.35.0"
	"--max-node-startup-time": since:                   "v1.35.0"
	"--node-removal-latency-tracking-enabled": since:   "v1.35.0"
	"--predicate-parallelism": since:                   "v1.35.0"
	"--scale-from-unschedulable": since:                "v1.35.0"

	"--capacity-buffer-pod-dry-run-enabled": since:                "v1.36.0"
	"--capacity-quotas-enabled": since:                            "v1.36.0"
	"--fastpath-binpacking-enabled": since:                        "v1.36.0"
	"--max-startup-time": since:                                   "v1.36.0"
	"--salvo-scale-up": since:                                     "v1.36.0"
	"--salvo-scale-up-budget": since:                              "v1.36.0"
	"--scaleup-simulation-for-skipped-node-groups-enabled": since: "v1.36.0"
	"--startup-taint-prefix": since:                               "v1.36.0"
}

Addon: otherFlags: "cluster-autoscaler": """
	address aws-use-static-instance-list balance-similar-node-groups balancing-ignore-label balancing-label bypassed-scheduler-names
	cloud-config cloud-provider cluster-name clusterapi-cloud-config-authoritative cordon-node-before-terminating cores-total
	daemonset-eviction-for-empty-nodes daemonset-eviction-for-occupied-nodes debugging-snapshot-enabled drain-priority-config
	dynamic-node-delete-delay-after-taint-enabled emit-per-nodegroup-metrics enforce-node-group-min-size estimator expander
	expendable-pods-priority-cutoff feature-gates force-delete-failed-nodes force-ds gce-concurrent-refreshes
	gce-mig-instances-min-refresh-wait-time gpu-total grpc-expander-cert grpc-expander-url ignore-daemonsets-utilization
	ignore-mirror-pods-utilization ignore-taint initial-node-group-backoff-duration kube-api-content-type kube-client-burst kube-client-qps
	kubeconfig kubernetes leader-elect leader-elect-lease-duration leader-elect-renew-deadline leader-elect-resource-lock
	leader-elect-resource-name leader-elect-resource-namespace leader-elect-retry-period logging-format logtostderr
	max-allocatable-difference-ratio max-bulk-soft-taint-count max-bulk-soft-taint-time max-drain-parallelism max-failing-time
	max-free-difference-ratio max-graceful-termination-sec max-inactivity max-node-group-backoff-duration max-node-provision-time
	max-nodegroup-binpacking-duration max-nodes-per-scaleup max-nodes-total max-pod-eviction-time max-total-unready-percentage
	memory-difference-ratio memory-total min-replica-count namespace new-pod-scale-up-delay node-delete-delay-after-taint
	node-deletion-batcher-interval node-deletion-delay-timeout node-group-auto-discovery node-group-backoff-reset-timeout
	node-info-cache-expire-time nodes ok-total-unready-count parallel-scale-up profiling record-duplicated-events regional
	scale-down-candidates-pool-min-count scale-down-candidates-pool-ratio scale-down-delay-after-add scale-down-delay-after-delete
	scale-down-delay-after-failure scale-down-delay-type-local scale-down-enabled scale-down-gpu-utilization-threshold
	scale-down-non-empty-candidates-count scale-down-simulation-timeout scale-down-unneeded-time scale-down-unready-enabled
	scale-down-unready-time scale-down-utilization-threshold scale-up-from-zero scan-interval skip-nodes-with-custom-controller-pods
	skip-nodes-with-local-storage skip-nodes-with-system-pods startup-taint status-config-map-name status-taint stderrthreshold
	unremovable-node-recheck-timeout user-agent v vmodule write-status-configmap
	"""
