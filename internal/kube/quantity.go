package kube

import (
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// ParseQuantity reads an amount such as 500m or 128Mi.
func ParseQuantity(text string) (resource.Quantity, bool) {
	// No amount needs a longer exponent, and parsing 1e-999999999 would take minutes.
	if exponent := strings.IndexAny(text, "eE"); exponent >= 0 && len(text)-exponent > len("e-999") {
		return resource.Quantity{}, false
	}
	amount, err := resource.ParseQuantity(text)
	return amount, err == nil
}
