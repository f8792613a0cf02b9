package ebs

// The node plugin may patch any Node, though all that it does is lift its start-up taint from its own.
Objects: admission: [_]: {
	params:     #Params
	version:    int
	kubernetes: int

	let account = [if params.serviceAccounts[_nodeAccount].name != _|_ {params.serviceAccounts[_nodeAccount].name}, _nodeAccount][0]
	let before = "oldObject.spec.?taints.orValue([])"
	let after = "object.spec.?taints.orValue([])"

	objects: [if version >= _since.nodePolicy && kubernetes >= _kubernetesSince.nodeInToken for object in [
		{
			kind: "ValidatingAdmissionPolicy"
			spec: {
				failurePolicy: "Fail"
				matchConstraints: resourceRules: [{apiGroups: [""], apiVersions: ["*"], operations: ["UPDATE"], resources: ["nodes"]}]
				matchConditions: [{name: "node-plugin", expression: "request.userInfo.username == 'system:serviceaccount:\(params.namespace):\(account)'"}]
				validations: [
					{
						message:    "the EBS node plugin may change only the node that it runs on"
						expression: "has(request.userInfo.extra) && request.userInfo.extra.exists(key, key == 'authentication.kubernetes.io/node-name' && request.userInfo.extra[key] == [request.name])"
					},
					{
						message:    "the EBS node plugin may not change a node's metadata"
						expression: "['labels', 'annotations', 'finalizers', 'ownerReferences'].all(field, object.metadata[?field] == oldObject.metadata[?field])"
					},
					{
						message:    "the EBS node plugin may change nothing in a node's spec but its taints"
						expression: "[object.spec, oldObject.spec].all(spec, spec.all(field, field == 'taints' || object.spec[?field] == oldObject.spec[?field]))"
					},
					{
						message:    "the EBS node plugin may only lift the taint \(_driver)/agent-not-ready"
						expression: "\(after) == \(before) || \(after) == \(before).filter(taint, taint.key != '\(_driver)/agent-not-ready')"
					},
				]
			}
		},
		{kind: "ValidatingAdmissionPolicyBinding", spec: {policyName: _node, validationActions: ["Deny"]}},
	] {object, apiVersion: "admissionregistration.k8s.io/v1", metadata: {name: _node, labels: _labels}}]
}
