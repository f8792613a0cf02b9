package metricsserver

// A release is the default from the oldest Kubernetes that upstream supports it on.
Addon: releases: [
	{version: "v0.7.2", images: "metrics-server": "registry.k8s.io/metrics-server/metrics-server"},
	{version: "v0.8.1", kubernetes: first: "1.31"},
	{version: "v0.9.0", kubernetes: first: "1.34"},
]

Addon: flags: "metrics-server": {
	"--add_dir_header": removed:    "v0.7.0"
	"--alsologtostderr": removed:   "v0.7.0"
	"--log_backtrace_at": removed:  "v0.7.0"
	"--log_dir": removed:           "v0.7.0"
	"--log_file": removed:          "v0.7.0"
	"--log_file_max_size": removed: "v0.7.0"
	"--logtostderr": removed:       "v0.7.0"
	"--one_output": removed:        "v0.7.0"
	"--skip_headers": removed:      "v0.7.0"
	"--skip_log_headers": removed:  "v0.7.0"
	"--stderrthreshold": removed:   "v0.7.0"

	"--advertise-address": since:                           "v0.8.0"
	"--cors-allowed-origins": since:                        "v0.8.0"
	"--disable-http2-serving": since:                       "v0.8.0"
	"--emulated-version": since:                            "v0.8.0"
	"--emulation-forward-compatible": since:                "v0.8.0"
	"--enable-priority-and-fairness": since:                "v0.8.0"
	"--external-hostname": since:                           "v0.8.0"
	"--feature-gates": since:                               "v0.8.0"
	"--goaway-chance": since:                               "v0.8.0"
	"--livez-grace-period": since:                          "v0.8.0"
	"--log-text-info-buffer-size": since:                   "v0.8.0"
	"--log-text-split-stream": since:                       "v0.8.0"
	"--max-mutating-requests-inflight": since:              "v0.8.0"
	"--max-requests-inflight": since:                       "v0.8.0"
	"--min-request-timeout": since:                         "v0.8.0"
	"--request-timeout": since:                             "v0.8.0"
	"--requestheader-uid-headers": since:                   "v0.8.0"
	"--runtime-config-emulation-forward-compatible": since: "v0.8.0"
	"--shutdown-delay-duration": since:                     "v0.8.0"
	"--shutdown-send-retry-after": since:                   "v0.8.0"
	"--shutdown-watch-termination-grace-period": since:     "v0.8.0"
	"--storage-initialization-timeout": since:              "v0.8.0"
	"--strict-transport-security-directives": since:        "v0.8.0"

	"--min-compatibility-version": since: "v0.9.0"
	"--tls-curve-preferences": since:     "v0.9.0"
}

Addon: otherFlags: "metrics-server": """
	authentication-kubeconfig authentication-skip-lookup authentication-token-webhook-cache-ttl authentication-tolerate-lookup-failure
	authorization-always-allow-paths authorization-kubeconfig authorization-webhook-cache-authorized-ttl
	authorization-webhook-cache-unauthorized-ttl bind-address cert-dir client-ca-file contention-profiling debug-socket-path
	deprecated-kubelet-completely-insecure http2-max-streams-per-connection kubeconfig kubelet-certificate-authority
	kubelet-client-certificate kubelet-client-key kubelet-insecure-tls kubelet-port kubelet-preferred-address-types kubelet-request-timeout
	kubelet-use-node-status-port log-flush-frequency log-json-info-buffer-size log-json-split-stream logging-format metric-resolution
	node-selector permit-address-sharing permit-port-sharing profiling requestheader-allowed-names requestheader-client-ca-file
	requestheader-extra-headers-prefix requestheader-group-headers requestheader-username-headers secure-port tls-cert-file
	tls-cipher-suites tls-min-version tls-private-key-file tls-sni-cert-key v version vmodule
	"""
