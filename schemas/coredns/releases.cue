package coredns

// A release is the default where it is kubeadm's.
Addon: releases: [
	{version: "v1.11.1", images: coredns: "registry.k8s.io/coredns/coredns"},
	{version: "v1.11.3", kubernetes: first: "1.31"},
	{version: "v1.12.0", kubernetes: first: "1.33"},
	{version: "v1.12.1", kubernetes: first: "1.34"},
	{version: "v1.13.1", kubernetes: first: "1.35"},
	{version: "v1.14.2", kubernetes: first: "1.36"},
	{version: "v1.14.6", kubernetes: first: "1.37"},
]
