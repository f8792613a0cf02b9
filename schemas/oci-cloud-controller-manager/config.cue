package ociccm

import "addgen.dev/addgen/cue/oci"

_configFile:      "cloud-provider.yaml"
_clientSecretKey: "client-secret"

// _cloudConfig gives the user's config as a version of the controller reads it.
_cloudConfig: {
	#config:  _
	#version: int
	#region:  _

	let file = {
		for key, value in #config if key != "loadBalancer" {(key): value}

		// The controller crashes without this block.
		loadBalancer: [
			if #config.loadBalancer.disabled != _|_ if #config.loadBalancer.disabled {disabled: true},
			#config.loadBalancer,
		][0]

		// The only spelling before 0.8.0. Later releases warn of it, so it ends
		// with those that kubespray wrote it for.
		if #version < _since.plainPrincipals {auth: useInstancePrincipals: #config.useInstancePrincipals}

		// Deprecated, and yet the only spelling that reaches Oracle's SDK.
		if #version >= _since.secondFormat && #config.auth.passphrase != _|_ {auth: key_passphrase: #config.auth.passphrase}

		if !#config.useInstancePrincipals && #config.auth.region == _|_ && #region != _|_ {auth: region: #region}
	}

	text: (oci.Config & {run: content: file}).run.text
}

// _tokenExchange gives the variables of workload identity, which has no keys in the file.
_tokenExchange: {
	#identity: _
	#secret:   _

	let client = #identity.clientID != _|_
	env: [
		{name: "OCI_WORKLOAD_IDENTITY_DOMAIN_URL", value: #identity.domainURL},
		{name: "OCI_WORKLOAD_IDENTITY_RESOURCE_TYPE", value: #identity.resourceType},
		if !client {name: "OCI_WORKLOAD_IDENTITY_USE_INSTANCE_PRINCIPAL_FOR_TOKEN_EXCHANGE", value: "true"},
		if client {name: "OCI_WORKLOAD_IDENTITY_CLIENT_ID", value: #identity.clientID},
		if client {name: "OCI_WORKLOAD_IDENTITY_CLIENT_SECRET", valueFrom: secretKeyRef: {name: #secret, key: _clientSecretKey}},
	]
}
