package awsccm

import (
	"addgen.dev/addgen/cue/aws"
)

#Params: {
	// The controller's release. Default: the one for the cluster's minor release of Kubernetes.
	version?: string

	// The name that the controller knows the cluster by. Default: cluster.name.
	clusterName?: =~"^[A-Za-z0-9][\\w.-]*$" @expect("a name of letters, digits, dots, hyphens and underscores")

	// Whether to give each node's pod range a route in the VPC, as kubenet needs. It needs cluster.podCIDRs.
	configureCloudRoutes: *false | bool

	// A cloud config file on the control-plane nodes, which the pods read at the same path.
	cloudConfigPath?: =~"^(/[\\w.@+-]+)+$" & !~"/\\.\\.?(/|$)" @expect("a file's absolute path, such as /etc/kubernetes/cloud.config")

	// Where the pods reach the API server, if not at its Service, which needs kube-proxy.
	apiServer?: {
		// An address, or a name that the node can resolve.
		host?: =~"^([A-Za-z0-9]([A-Za-z0-9.-]*[A-Za-z0-9])?|[0-9A-Fa-f]*:[0-9A-Fa-f]*:[0-9A-Fa-f:.]*)$" @expect("a host name or an IP address, with no scheme or port")

		// Default: that of the Service, 443.
		port?: int & >=1 & <=65535
	}

	// The controllers to run. "*" stands for all but tagging, and "-NAME" leaves one out. Default: "*".
	controllers?: [#Controller, ...#Controller]

	// Whether to run although the instances have no cluster tag.
	allowUntaggedCloud: *false | bool

	// Whether each controller uses a service account of its own.
	useServiceAccountCredentials: *true | bool

	// The IAM role that the service account assumes (IRSA). Default: the node's instance profile.
	roleARN?: aws.#RoleARN

	// How much to log.
	logLevel: *2 | int & >=0 & <=10
}

#Controller: =~"^(\\*|-?(cloud-node(-lifecycle)?(-controller)?|service|service-lb-controller|route|node-route-controller|tagging))$" @expect("*, cloud-node, cloud-node-lifecycle, service, route or tagging, or one of these names after a hyphen")
