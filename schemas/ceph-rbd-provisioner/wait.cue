package rbdprovisioner

import (
	"encoding/json"
	"list"
	"strings"

	"addgen.dev/addgen/cue/kit"
)

// _waiter gives the variables that tell kubernetes-entrypoint what to wait for.
_waiter: {
	#for:       _
	#namespace: _

	let services = [for service in #for.services {
		"\([if service.namespace != _|_ {service.namespace}, #namespace][0]):\(service.name)"
	}]

	// Keys are sorted, as Helm has them, so that taking over restarts no pod.
	let pods = [for pod in #for.pods {
		for field in list.SortStrings([for field, _ in pod {field}]) {
			(field): [
				if field == "labels" {for label in list.SortStrings([for label, _ in pod.labels {label}]) {(label): pod.labels[label]}},
				pod[field],
			][0]
		}
	}]
	let resources = [for resource in #for.customResources {
		let entry = {
			apiVersion: resource.apiVersion
			kind:       resource.kind
			name:       resource.name
			namespace:  #namespace
			if resource.fields != _|_ {fields: [for field in resource.fields {key: field.key, value: field.value}]}
		}
		for field in list.SortStrings([for field, _ in entry {field}]) {(field): entry[field]}
	}]

	env: [
		{name: "POD_NAME", valueFrom: fieldRef: {apiVersion: "v1", fieldPath: "metadata.name"}},
		{name: "NAMESPACE", valueFrom: fieldRef: {apiVersion: "v1", fieldPath: "metadata.namespace"}},
		{name: "INTERFACE_NAME", value: "eth0"},
		{name: "PATH", value: "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin:/"},
		{name: "DEPENDENCY_SERVICE", value: strings.Join(services, ",")},
		if len(#for.jobs) > 0 {name: "DEPENDENCY_JOBS", value: strings.Join(#for.jobs, ",")},
		{name: "DEPENDENCY_DAEMONSET", value: strings.Join(#for.daemonSets, ",")},
		{name: "DEPENDENCY_CONTAINER", value: strings.Join(#for.containers, ",")},
		for variable, items in {DEPENDENCY_POD_JSON: pods, DEPENDENCY_CUSTOM_RESOURCE: resources} {
			name: variable
			if len(items) == 0 {value: ""}

			// Kubernetes and Flux both expand what follows a dollar sign.
			if len(items) > 0 {value: strings.Replace(json.HTMLEscape(json.Marshal(items)), "$", "\\u0024", -1)}
		},
	]
}

Objects: waitRBAC: [_]: {
	params: #Params

	let account = "\(params.releaseName)-\(_name)"
	let wait = params.waitFor

	// The resources to read, as a set for each namespace.
	let reads = {
		for service in wait.services {
			([if service.namespace != _|_ {service.namespace}, params.namespace][0]): {services: true, endpoints: true}
		}
		for pod in wait.pods if pod.namespace != _|_ {(pod.namespace): pods: true}
		if len(wait.pods) > 0 {(params.namespace): pods: true}
		if len(wait.jobs) > 0 {(params.namespace): {jobs: true, pods: true}}
		if len(wait.daemonSets) > 0 {(params.namespace): {daemonsets: true, pods: true}}
	}

	objects: [
		for where, set in reads
		let role = "\(params.releaseName)-\(where)-\(account)"
		for object in [
			{
				apiVersion: "rbac.authorization.k8s.io/v1"
				kind:       "Role"
				metadata: {name: role, namespace: where}
				rules: [{
					apiGroups: ["", "extensions", "batch", "apps"]
					resources: [for resource in ["services", "endpoints", "jobs", "daemonsets", "pods"] if set[resource] != _|_ {resource}]
					verbs: ["get", "list"]
				}]
			},
			kit.#Binding & {kind: "RoleBinding", metadata: {name: "\(params.releaseName)-\(account)", namespace: where}, #role: role, #account: account},
		] {object},

		if len(wait.customResources) > 0
		let role = "\(account)-custom-resources"
		for object in [
			{
				apiVersion: "rbac.authorization.k8s.io/v1"
				kind:       "Role"
				metadata: name: role

				// Only the cluster knows a kind's resource, so the grant is by group and name.
				rules: [for resource in wait.customResources {
					apiGroups: [strings.Split(resource.apiVersion, "/")[0]]
					resources: ["*"]
					resourceNames: [resource.name]
					verbs: ["get"]
				}]
			},
			kit.#Binding & {kind: "RoleBinding", metadata: name: role, #role: role, #account: account},
		] {object},
	]
}
