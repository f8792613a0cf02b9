package autoscaler

import (
	"encoding/json"
	"strings"
)

Objects: priorities: [_]: {
	params: #Params

	// The keys must be YAML numbers. In JSON's quotes, any expression stays text.
	objects: [if params.priorities != _|_ if len(params.priorities) > 0 {
		apiVersion: "v1"
		kind:       "ConfigMap"
		metadata: {name: _prioritiesName, labels: _labels}
		data: priorities: strings.Join([for priority, patterns in params.priorities {
			strings.Join(["\(priority):", for pattern in patterns {"- \(json.Marshal(pattern))"}], "\n")
		}], "\n")
	}]
}

_prioritiesName: "cluster-autoscaler-priority-expander"
