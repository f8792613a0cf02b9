package nth

// From v1.20, a release is the default from the oldest Kubernetes that AWS tests it on.
Addon: releases: [
	{version: "v1.18.3", images: "aws-node-termination-handler": "public.ecr.aws/aws-ec2/aws-node-termination-handler"},
	{version: "v1.19.0"},
	{version: "v1.20.0", kubernetes: first: "1.23"},
	{version: "v1.21.0", kubernetes: first: "1.23"},
	{version: "v1.22.1", kubernetes: first: "1.25"},
	{version: "v1.23.1", kubernetes: first: "1.29"},
	{version: "v1.24.0", kubernetes: first: "1.29"},
	{version: "v1.25.6", kubernetes: first: "1.29"},
]
