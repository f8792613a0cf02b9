// Package csi holds what CSI drivers share: facts about the sidecars that the
// Kubernetes project builds, and the types of common parameters.
package csi

#KubeletDir: =~"^(/[\\w.@+-]+)+/?$" & !~"/\\.\\.?(/|$)" @expect("an absolute path such as /var/lib/kubelet")

#LogLevel: int & >=0 & <=10
