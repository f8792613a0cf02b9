package diff

import (
	"slices"

	"addgen.dev/addgen/internal/data"
)

type jsonChange struct {
	Action    Action   `json:"action"`
	Kind      string   `json:"kind"`
	Namespace string   `json:"namespace"`
	Name      string   `json:"name"`
	Addon     string   `json:"addon"`
	Fields    []string `json:"fields"`
	Clusters  []string `json:"clusters"`
	ByName    bool     `json:"byClusterName,omitempty"`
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
		changes[i] = jsonChange{g.Action, g.ID.Kind, g.ID.Namespace, g.ID.Name, g.Addon, paths, g.Clusters, g.ByName, details, g.Gained, g.Lost, g.Steps}
	}
	return data.JSON(changes, "  ")
}
