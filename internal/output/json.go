package output

import (
	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
)

// JSON encodes objects as a v1 List.
func JSON(objects []kube.Object) ([]byte, error) {
	type list struct {
		APIVersion string        `json:"apiVersion"`
		Kind       string        `json:"kind"`
		Items      []kube.Object `json:"items"`
	}
	return data.JSON(list{"v1", "List", append([]kube.Object{}, objects...)}, "  ")
}
