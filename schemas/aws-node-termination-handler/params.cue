package nth

import (
	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/kit"
)

#Params: {
	// The handler's release. Default: the newest known one that fits the cluster.
	version?: string @kops(nodeTerminationHandler.version) @helm(image.tag)

	// In queue mode, how many pods read the queue. Default: 2, or 1 if
	// cluster.controlPlaneNodes is 1.
	replicas?: int @helm(replicas, default=1)

	// How the handler learns of interruptions. With "imds", a pod on every node asks
	// the instance metadata service. With "queue", a Deployment reads an SQS queue.
	mode: *"imds" | "queue" @kops(nodeTerminationHandler.enableSQSTerminationDraining, default=true, map="true:queue false:imds") @helm(enableSqsTerminationDraining, default=false, map="true:queue false:imds")

	// The URL of the SQS queue. Queue mode requires it.
	queueURL?: =~"^https://([a-z0-9-]+\\.)*[a-z]{2,4}(-[a-z]+)?-(central|east|west|(north|south)(east|west)?)-[1-9][0-9]?(\\.[a-z0-9-]+)+/[0-9]{12}/[\\w-]{1,80}(\\.fifo)?$" @expect("an SQS queue URL with its region, account and name, such as https://sqs.eu-west-1.amazonaws.com/123456789012/prod-nth") @helm(queueURL)

	// The queue's AWS region, in queue mode. Default: cluster.region, or else the one in
	// queueURL, unless that is newer than the handler's AWS SDK: for v1.25, one opened after July 2024.
	region?: =~"^[a-z]{2,4}(-[a-z]+)?-(central|east|west|(north|south)(east|west)?)-[1-9][0-9]?$" @expect("an AWS region such as mx-central-1") @helm(awsRegion)

	// In queue mode, whether the pods have AWS credentials of their own, from roleARN
	// or EKS Pod Identity, and so run on any node. If not, they run on the host network
	// of control-plane nodes, and use those nodes' instance profile.
	externalPermissions: *false | bool @kops(iam.useServiceAccountExternalPermissions, if=nodeTerminationHandler.enableSQSTerminationDraining)

	// In queue mode, the IAM role that the service account assumes (IRSA).
	roleARN?: aws.#RoleARN @helm(serviceAccount.annotations."eks.amazonaws.com/role-arn")

	// In queue mode, the key of the tag that marks an instance as one to drain.
	managedTag: *"aws-node-termination-handler/managed" | =~"^\\S(.*\\S)?$" & !~"^.{129}" @expect("an EC2 tag key of 1 to 128 characters") @kops(nodeTerminationHandler.managedASGTag) @helm(managedTag)

	// In queue mode, whether to delete a message whose node is not in the cluster.
	// Leave it off if clusters share the queue. From v1.20.0.
	deleteMessageIfNodeNotFound: *false | bool @kops(nodeTerminationHandler.deleteSQSMsgIfNodeNotFound) @helm(deleteSqsMsgIfNodeNotFound)

	// In queue mode, the seconds for which a message that one pod took is hidden from
	// the others. From v1.25.4.
	visibilityTimeout: *20 | int & >=1 & <=119 @helm(sqsMsgVisibilityTimeoutSec)

	// In queue mode, the seconds between heartbeats, which keep an Auto Scaling
	// lifecycle hook from timing out during a long drain. Default: none. From v1.24.0.
	heartbeatInterval?: int & >=30 & <=3600 @helm(heartbeatInterval, unset=-1)

	// The seconds after which heartbeats stop. Default: 48 hours. From v1.24.0.
	heartbeatUntil?: int & >=60 & <=172800 @helm(heartbeatUntil, unset=-1)

	// In queue mode, whether an update starts a new pod before it stops an old one.
	// On control-plane nodes that takes a spare node, since each pod holds host ports.
	surge: *true | bool

	// In imds mode, whether to drain a spot instance that EC2 is about to reclaim.
	spotInterruptionDraining: *true | bool @kops(nodeTerminationHandler.enableSpotInterruptionDraining) @helm(enableSpotInterruptionDraining)

	// In imds mode, whether to drain before scheduled maintenance.
	scheduledEventDraining: *true | bool @kops(nodeTerminationHandler.enableScheduledEventDraining) @helm(enableScheduledEventDraining)

	// In imds mode, whether to drain an instance that its Auto Scaling group is
	// about to terminate. From v1.23.0.
	asgLifecycleDraining: *true | bool @helm(enableASGLifecycleDraining)

	// In imds mode, whether to cordon a node on a rebalance recommendation.
	rebalanceMonitoring: *false | bool @kops(nodeTerminationHandler.enableRebalanceMonitoring) @helm(enableRebalanceMonitoring)

	// In imds mode, whether to cordon and drain a node on a rebalance recommendation.
	rebalanceDraining: *false | bool @kops(nodeTerminationHandler.enableRebalanceDraining) @helm(enableRebalanceDraining)

	// Whether to taint a node with the kind of its interruption.
	taintNode: *false | bool @kops(nodeTerminationHandler.taintNode) @helm(taintNode)

	// Whether to taint a drained node as out of service, so that Kubernetes detaches
	// its volumes without waiting. From v1.25.0.
	outOfServiceTaint: *false | bool @kops(nodeTerminationHandler.enableOutOfServiceTaint) @helm(enableOutOfServiceTaint)

	// Whether to take a node out of load balancers before it is drained.
	excludeFromLoadBalancers: *true | bool @kops(nodeTerminationHandler.excludeFromLoadBalancers) @helm(excludeFromLoadBalancers, default=false)

	// The seconds that each evicted pod gets to stop; -1 for the pod's own setting.
	podTerminationGracePeriod: *-1 | int & >=-1 & <=2147483647 @kops(nodeTerminationHandler.podTerminationGracePeriod) @helm(podTerminationGracePeriod)

	// The seconds that a drain may take. It starts that long before a scheduled event.
	nodeTerminationGracePeriod: *120 | int & >=1 & <=2147483647 @helm(nodeTerminationGracePeriod)

	// A URL to post each interruption to, such as a Slack webhook. In queue mode
	// without externalPermissions, the node resolves its host, and not cluster DNS.
	webhookURL?: kit.#URL @secret() @kops(nodeTerminationHandler.webhookURL) @helm(webhookURL, unless=webhookURLSecretName)

	// In place of webhookURL, a Secret in the addon's namespace that holds the URL
	// under the key "webhookurl".
	existingSecret?: kit.#DNSSubdomain @helm(webhookURLSecretName)

	// The body to post, as a Go template such as {"text": "{{ .NodeName }}: {{ .Kind }}"}.
	// Default: a Slack message.
	webhookTemplate?: kit.#Text @kops(nodeTerminationHandler.webhookTemplate) @helm(webhookTemplate)

	// Whether to serve Prometheus metrics on port 9092.
	prometheusMetrics: *false | bool @kops(nodeTerminationHandler.prometheusEnable) @helm(enablePrometheusServer)

	// The least severe messages to log.
	logLevel: *"info" | "debug" | "error" @helm(logLevel, map="INFO:info DEBUG:debug ERROR:error")
}
