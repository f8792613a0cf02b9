package awsccm

// Each release is for one minor release of Kubernetes.
Addon: releases: [
	{version: "v1.29.8", images: "aws-cloud-controller-manager": "registry.k8s.io/provider-aws/cloud-controller-manager"},
	{version: "v1.30.9", kubernetes: first: "1.30"},
	{version: "v1.31.8", kubernetes: first: "1.31"},
	{version: "v1.32.5", kubernetes: first: "1.32"},
	{version: "v1.33.2", kubernetes: first: "1.33"},
	{version: "v1.34.0", kubernetes: first: "1.34"},
	{version: "v1.35.0", kubernetes: first: "1.35"},
	{version: "v1.36.1", kubernetes: first: "1.36"},
]
