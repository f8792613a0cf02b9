package metricsserver

import "encoding/base64"

// The first release whose Service names its protocol.
_appProtocolSince: 8_000

Objects: service: [_]: {
	params:  #Params
	version: int

	objects: [
		{
			apiVersion: "v1"
			kind:       "Service"
			metadata: {name: _name, labels: _labels}
			spec: {
				selector: _labels
				ports: [{
					name:       "https"
					port:       443
					targetPort: "https"
					protocol:   "TCP"
					if version >= _appProtocolSince {appProtocol: "https"}
				}]
			}
		},
		{
			apiVersion: "apiregistration.k8s.io/v1"
			kind:       "APIService"
			metadata: {name: "v1beta1.metrics.k8s.io", labels: _labels}
			spec: {
				group:                "metrics.k8s.io"
				"version":            "v1beta1"
				groupPriorityMinimum: 100
				versionPriority:      100
				service: {name: _name, namespace: params.namespace}
				if params.caBundle == _|_ {insecureSkipTLSVerify: true}
				if params.caBundle != _|_ {caBundle: base64.Encode(null, params.caBundle)}
			}
		},
	]
}
