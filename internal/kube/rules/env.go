package rules

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"addgen.dev/addgen/internal/diag"
)

func variableName(f *field) form {
	if f.since(32) {
		return form{validation.IsRelaxedEnvVarName, `printable ASCII characters other than "="`, 0}
	}
	return form{validation.IsEnvVarName, `letters, digits, "_", "-" and ".", not starting with a digit`, 0}
}

func checkVariable(variable *field) {
	variable.get("name").requiredInForm(variableName(variable))
	variable.with("valueFrom", func(source *field) {
		if value := variable.get("value"); value.text() != "" {
			source.refuse("the variable %s cannot have both value and valueFrom", variable.get("name").shown()).
				hint("keep one of them").because(value).onKey()
		}
		if file := source.gatedOrOneKey("fileKeyRef", 35, "fieldRef", "resourceFieldRef", "configMapKeyRef", "secretKeyRef"); file.isSet() {
			file.require("key", "volumeName", "path")
		}
		source.with("configMapKeyRef", checkKeyReference)
		source.with("secretKeyRef", checkKeyReference)
		source.with("resourceFieldRef", checkResourceReference)
		source.with("fieldRef", func(reference *field) {
			checkFieldReference(reference, "spec.nodeName", "spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs")
		})
	})
}

func checkKeyReference(reference *field) {
	reference.get("name").requiredInForm(dnsSubdomain)
	reference.get("key").requiredInForm(dataKey)
}

func checkVariableSource(source *field) {
	source.get("prefix").inForm(variableName(source))
	source.exactlyOneKey("configMapRef", "secretRef")
	for _, key := range []string{"configMapRef", "secretRef"} {
		source.with(key, func(reference *field) {
			name := reference.get("name").required()
			checkNamePrefix(name, dnsSubdomain) // the server checks no more than that
			name.neverRefused(func() { name.inForm(dnsSubdomain) })
		})
	}
}

// checkFieldReference checks a reference to one of the pod's own fields: those
// that variables and volumes can both read, and the others given.
func checkFieldReference(reference *field, others ...string) {
	reference.get("apiVersion").oneOf("v1")
	path := reference.get("fieldPath").required()
	name, subscript, _ := strings.Cut(path.text(), "['")
	key, hasKey := strings.CutSuffix(subscript, "']")
	switch {
	case hasKey && name == "metadata.labels" && labelKey.accepts(key):
	case hasKey && name == "metadata.annotations" && caselessKey.accepts(key):
	case hasKey:
		path.mustBe("metadata.labels['KEY'] or metadata.annotations['KEY'], where KEY is %s", qualifiedName)
	case path.is("spec.host") && slices.Contains(others, "spec.nodeName"): // its former name
	case path.is("status.hostIPs") && !path.since(28):
		path.mustBe(`"status.hostIP" before Kubernetes 1.28`)
	default:
		path.oneOf(append([]string{"metadata.name", "metadata.namespace", "metadata.uid"}, others...)...)
	}
}

// checkResourceReference checks a reference to a container's request or limit.
func checkResourceReference(reference *field) {
	name := reference.get("resource").required()
	if !strings.HasPrefix(name.text(), "limits.hugepages-") && !strings.HasPrefix(name.text(), "requests.hugepages-") {
		name.oneOf("limits.cpu", "limits.memory", "limits.ephemeral-storage", "requests.cpu", "requests.memory", "requests.ephemeral-storage")
	}
	divisor := reference.get("divisor")
	amount, ok := divisor.quantity()
	if !ok || amount.IsZero() {
		return
	}
	units := []string{"1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"}
	if strings.HasSuffix(name.text(), ".cpu") {
		units = []string{"1", "1m"}
	}
	if !slices.Contains(units, amount.String()) {
		divisor.mustBe("%s for %s", diag.Choices(units), name.text()).because(name)
	}
}
