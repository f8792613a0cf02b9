package oci

import (
	"encoding/json"
	"regexp"
	"strconv"
	"strings"
)

_configFile:      "cloud-provider.yaml"
_clientSecretKey: "client-secret"

// _cloudConfig gives the user's config as a version of the controller reads it.
_cloudConfig: {
	#config:  _
	#version: _

	let file = {
		for key, value in #config if key != "loadBalancer" {(key): value}

		// The controller crashes without this block.
		loadBalancer: [
			if #config.loadBalancer.disabled != _|_ if #config.loadBalancer.disabled {disabled: true},
			#config.loadBalancer,
		][0]

		// The only spelling before 0.8.0. Later releases warn of it, so it ends
		// with those that kubespray wrote it for.
		if #version < 13_000 {auth: useInstancePrincipals: #config.useInstancePrincipals}

		// Deprecated, and yet the only spelling that reaches Oracle's SDK.
		if #version >= 8_000 && #config.auth.passphrase != _|_ {auth: key_passphrase: #config.auth.passphrase}
	}

	// JSON is YAML in which every string is quoted, and so means the same to all
	// readers, once the few characters that only JSON takes as they are get escaped.
	let special = #"\x7f-\x9f\x{feff}\x{fffe}\x{ffff}"#
	text: strings.Join([
		for part in regexp.FindAll("[\(special)]|[^\(special)]+", json.Indent(json.Marshal(file), "", "  "), -1) {
			[if part =~ "^[\(special)]" {strings.Trim(strconv.QuoteToASCII(part), "\"")}, part][0]
		},
		"\n",
	], "")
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
