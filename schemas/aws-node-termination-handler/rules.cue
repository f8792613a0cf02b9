package nth

import (
	"regexp"
	"strings"

	"addgen.dev/addgen/cue/aws"
	"addgen.dev/addgen/cue/kit"
)

Rules: general: [_]: {
	params: #Params
	cluster: {...}
	version:    int
	kubernetes: int

	let imds = params.mode == "imds"
	let queue = params.mode == "queue"
	let pinned = queue && !params.externalPermissions

	rules: {
		// imds mode.
		queueUnused: {
			when: imds
			unused: [
				"queueURL", "region", "externalPermissions", "roleARN", "managedTag", "deleteMessageIfNodeNotFound",
				"visibilityTimeout", "heartbeatInterval", "heartbeatUntil", "surge",
			]
			message: "it applies only in queue mode, and mode is imds"
			hint:    "remove it, or set mode to queue"
		}
		replicasUnused: {
			when: imds
			unused: ["replicas"]
			message: "in imds mode the handler is a DaemonSet, with a pod on every node"
			hint:    "remove it, or set mode to queue"
		}
		asgLifecycleTooEarly: {
			when: imds && version < _since.asgLifecycle
			unused: ["asgLifecycleDraining"]
			message: "it needs v1.23.0 or later, and version is \(params.version)"
		}
		watchesNothing: {
			when: imds && !(params.spotInterruptionDraining || params.scheduledEventDraining ||
				params.rebalanceMonitoring || params.rebalanceDraining ||
					params.asgLifecycleDraining && version >= _since.asgLifecycle)
			code:     "risky-setting"
			severity: "warning"
			blame: ["spotInterruptionDraining"]
			message: "every kind of interruption is turned off, so the handler does nothing"
			hint:    "turn one on, or set enabled to false"
		}
		kubernetesTooOld: {
			when: imds && kubernetes < kit.KubernetesSince.osLabel
			code: "unsupported-kubernetes"
			blame: []
			message: "the handler needs Kubernetes 1.14 or later, whose nodes have the label kubernetes.io/os"
		}

		// Queue mode.
		imdsUnused: {
			when: queue
			unused: ["spotInterruptionDraining", "scheduledEventDraining", "asgLifecycleDraining", "rebalanceMonitoring", "rebalanceDraining"]
			message: "it applies only in imds mode, and mode is queue"
			hint:    "remove it; the EventBridge rules that feed the queue decide which events are handled"
		}
		kubernetesTooOldForQueue: {
			when: queue && kubernetes < kit.KubernetesSince.policyV1
			code: "unsupported-kubernetes"
			blame: ["mode"]
			message: "queue mode needs Kubernetes 1.21 or later, for its policy/v1 disruption budget"
			hint:    "use imds mode until the cluster is upgraded"
		}
		deleteMessageTooEarly: {
			when: queue && version < _since.deletesMessages
			unused: ["deleteMessageIfNodeNotFound"]
			message: "it needs v1.20.0 or later, and version is \(params.version)"
		}
		heartbeatTooEarly: {
			when: queue && version < _since.heartbeats
			unused: ["heartbeatInterval", "heartbeatUntil"]
			message: "it needs v1.24.0 or later, and version is \(params.version)"
		}
		visibilityTooEarly: {
			when: queue && version < _since.visibilityTimeout
			unused: ["visibilityTimeout"]
			message: "it needs v1.25.4 or later, and version is \(params.version)"
		}
		heartbeatNeedsInterval: {
			when: queue && version >= _since.heartbeats && params.heartbeatUntil != _|_ && params.heartbeatInterval == _|_
			code: "missing-field"
			blame: ["heartbeatUntil"]
			message: "heartbeatUntil needs heartbeatInterval"
			hint:    "set heartbeatInterval to between 30 and 3600 seconds"
		}
		heartbeatEndsEarly: {
			when: queue && version >= _since.heartbeats && params.heartbeatUntil < params.heartbeatInterval
			code: "conflicting-parameters"
			blame: ["heartbeatUntil"]
			message: "heartbeatUntil (\(params.heartbeatUntil)) must be at least heartbeatInterval (\(params.heartbeatInterval))"
		}

		// Without credentials of their own, the pods take a control-plane node each.
		needsNodeCount: {
			when: pinned && cluster.controlPlaneNodes == _|_
			code: "missing-field"
			blame: ["cluster.controlPlaneNodes"]
			message: "aws-node-termination-handler runs on control-plane nodes in queue mode, and needs cluster.controlPlaneNodes"
			hint:    "set it; on a managed control plane such as EKS, set the addon's externalPermissions to true"
		}
		managedControlPlane: {
			when: pinned && cluster.controlPlaneNodes == 0
			code: "needs-control-plane"
			blame: ["externalPermissions", "mode"]
			message: "queue mode runs on control-plane nodes, and cluster.controlPlaneNodes is 0"
			hint:    "set externalPermissions to true, and give the pods an IAM role with roleARN"
		}

		// Draining.
		outOfServiceTooEarly: {
			when: version < _since.outOfServiceTaint
			unused: ["outOfServiceTaint"]
			message: "it needs v1.25.0 or later, and version is \(params.version)"
		}
		kubernetesTooOldForTaint: {
			when:     version >= _since.outOfServiceTaint && params.outOfServiceTaint && kubernetes < _taintDetachesSince
			code:     "risky-setting"
			severity: "warning"
			blame: ["outOfServiceTaint"]
			message: "the out-of-service taint detaches volumes by default only from Kubernetes 1.26"
		}
		podOutlastsDrain: {
			when:     params.podTerminationGracePeriod >= params.nodeTerminationGracePeriod
			code:     "risky-setting"
			severity: "warning"
			blame: ["podTerminationGracePeriod"]
			message: "pods get \(params.podTerminationGracePeriod) seconds to stop, and the drain gives up after \(params.nodeTerminationGracePeriod)"
			hint:    "raise nodeTerminationGracePeriod, or lower podTerminationGracePeriod"
		}

		// The webhook.
		twoWebhooks: {
			when: params.webhookURL != _|_ && params.existingSecret != _|_
			code: "conflicting-parameters"
			blame: ["existingSecret"]
			message: "existingSecret and webhookURL both give the webhook's URL"
			hint:    "remove one of them"
		}
		if params.webhookTemplate != _|_ {
			let hasWebhook = params.webhookURL != _|_ || params.existingSecret != _|_
			templateUnused: {
				when: !hasWebhook
				unused: ["webhookTemplate"]
				message: "neither webhookURL nor existingSecret is set"
			}

			// The handler tries the template when it starts, and exits if that fails.
			templateUnclosed: {
				when: hasWebhook && params.webhookTemplate =~ #"\{\{([^}]|\}[^}])*\}?$"#
				code: "invalid-value"
				blame: ["webhookTemplate"]
				message: "webhookTemplate has a {{ with no }}"
			}

			// Inside with, range and define, a dot is no longer the event.
			let unknown = [
				if params.webhookTemplate !~ #"\{\{-?\s*(else\s+)?(with|range|define|block)\b"#
				if params.webhookTemplate =~ _templateField
				for match in regexp.FindAllSubmatch(_templateField, params.webhookTemplate, -1)
				if match[1] !~ "^(\(_eventFields))$" {"." + match[1]},
			]
			templateUnknownField: {
				when: hasWebhook && len(unknown) > 0 && version < _since.unknownEvents
				code: "invalid-value"
				blame: ["webhookTemplate"]
				message: "webhookTemplate uses \(strings.Join(unknown, ", ")), which an event does not have"
				hint:    "its fields include .EventID, .Kind, .Description, .NodeName, .InstanceID, .InstanceType and .StartTime"
			}
		}
	}
}

// An action that starts with a field of the event.
_templateField: #"\{\{-?\s*\.(\w+)"#

_eventFields: "EventID|Kind|Monitor|Description|State|AutoScalingGroupName|NodeName|NodeLabels|Pods|ProviderID|IsManaged|" +
	"StartTime|EndTime|NodeProcessed|InProgress|PreDrainTask|PostDrainTask|CancelDrainTask|TimeUntilEvent|IsRebalanceRecommendation|" +
	"AccountId|InstanceID|InstanceLifeCycle|InstanceType|PublicHostname|PublicIP|LocalHostname|LocalIP|AvailabilityZone|Region|" +
	"InterruptionEvent|NodeMetadata"

// This is a group of its own because it reads the queue's URL, which differs in every cluster.
Rules: queue: [_]: {
	params: #Params
	cluster: {...}
	version: int

	rules: needsQueueURL: {
		when: params.mode == "queue" && params.queueURL == _|_
		code: "missing-field"
		blame: ["queueURL"]
		message: "queue mode needs queueURL"
		hint:    "set it to the queue's URL, such as https://sqs.eu-west-1.amazonaws.com/123456789012/prod-nth"
	}

	// Without AWS_REGION, the handler looks in the queue's URL for a region that its
	// AWS SDK lists, and exits if it finds none.
	rules: regionUnknownToSDK: {
		when: params.region == _|_ && cluster.region == _|_ && params.queueURL !~ [for sdk in _sdkRegions if version >= sdk.since {sdk.pattern}][0]
		code: "missing-field"
		blame: ["region", "queueURL"]
		message: "this version of the handler does not know the region in queueURL, and would exit"
		hint:    "name that region in cluster.region"
	}
	if params.region != _|_ {
		rules: otherRegion: {
			when: params.mode == "queue" && params.queueURL !~ "[/.]\(params.region)\\."
			code: "conflicting-parameters"
			blame: ["region", "queueURL"]
			message: "region is \(params.region), but the queue \(params.queueURL) is in another, so the handler would not find it"
			hint:    "remove region, or make the two agree"
		}
	}
	if params.mode == "queue" if cluster.region != _|_ || cluster.account != _|_ || params.serviceAccountAnnotations != _|_ {
		rules: (aws.Rules & {run: {
			region:      cluster.region
			account:     cluster.account
			annotations: params.serviceAccountAnnotations
			accounts:    params.serviceAccounts
			named: {queueURL: params.queueURL, roleARN: params.roleARN}
		}}).run.rules
	}
}

// Newest first.
_sdkRegions: [
	{since: 1_023_000, pattern: "\(_regions2023)|eu-isoe-west-1"},
	{since: 1_021_000, pattern: _regions2023},
	{since: 1_020_000, pattern: "\(_regions2022)|ap-southeast-4"},
	{since: 1_019_000, pattern: _regions2022},
	{since: 0, pattern: _regions2021},
]

_regions2021: "us-(east|west)-[12]|eu-(west-[123]|(central|north|south)-1)|ap-(northeast-[123]|southeast-[12]|(east|south)-1)|" +
		"(af|me)-south-1|ca-central-1|sa-east-1|cn-north(west)?-1|us-gov-(east|west)-1|us-isob?-east-1"
_regions2022: "\(_regions2021)|ap-south-2|ap-southeast-3|eu-(central|south)-2|me-central-1|us-iso-west-1"
_regions2023: "\(_regions2022)|ap-southeast-4|ca-west-1|il-central-1"
