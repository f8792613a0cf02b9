package ebs

// What the containers of both pods share.

_resources: {requests: {cpu: "10m", memory: "40Mi"}, limits: memory: "256Mi"}
_smallResources: {requests: {cpu: "10m", memory: "32Mi"}, limits: memory: "32Mi"}

_unprivileged: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true}
_confined: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, seccompProfile: type: "RuntimeDefault"}

_healthPorts: [{name: "healthz", containerPort: 9808, protocol: "TCP"}]
_healthCheck: {path: "/healthz", port: "healthz"}
_healthProbe: {httpGet: _healthCheck, initialDelaySeconds: 10, periodSeconds: 10, timeoutSeconds: 3, failureThreshold: 5}

_nodeNameEnv: {name: "CSI_NODE_NAME", valueFrom: fieldRef: fieldPath: "spec.nodeName"}

// Nodes of these kinds cannot attach volumes through this driver.
_onEC2: {key: "eks.amazonaws.com/compute-type", operator: "NotIn", values: ["fargate", "auto", "hybrid"]}
