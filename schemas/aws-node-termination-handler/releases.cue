package nth

// The handler's release from which each of these holds.
_since: {
	deletesMessages:   1_020_000
	asgLifecycle:      1_023_000
	heartbeats:        1_024_000
	outOfServiceTaint: 1_025_000
	visibilityTimeout: 1_025_004
	unknownEvents:     1_026_000 // the fields of an event are known up to here
}

// From this Kubernetes, the out-of-service taint works by default.
_taintDetachesSince: 1_026_000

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
