package diff

import (
	"encoding/json"
	"slices"
)

type jsonChange struct {
	Action    Action   `json:"action"`
	Kind      string   `json:"kind"`
	Namespace string   `json:"namespace"`
	Name      string   `json:"name"`
	Addon     string   `json:"addon"`
	Fields    []string `json:"fields"`
	Clusters  []string `json:"clusters"`
	Details   []Field  `json:"details,omitempty"`
	Gained    []string `json:"permissionsGained,omitempty"`
	Lost      []string `json:"permissionsLost,omitempty"`
	Steps     []string `json:"steps,omitempty"`
}

// JSON writes the report as an array with an element for each group.
func (r *Report) JSON() ([]byte, error) {
	changes := make([]jsonChange, len(r.Groups))
	for i, g := range r.Groups {
		paths := make([]string, len(g.Fields))
		for j, field := range g.Fields {
			paths[j] = field.Path
		}
		details := slices.DeleteFunc(slices.Clone(g.Fields), Field.isPermissions)
		changes[i] = jsonChange{g.Action, g.ID.Kind, g.ID.Namespace, g.ID.Name, g.Addon, paths, g.Clusters, details, g.Gained, g.Lost, g.Steps}
	}
	text, err := json.MarshalIndent(changes, "", "  ")
	return append(text, '\n'), err
}
