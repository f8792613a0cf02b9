package cephcsi

import (
	"list"
	"strconv"
	"strings"
)

// The driver reads a service's entry only when a volume needs its key.
Rules: kms: [_]: {
	params: #Params

	rules: {
		if params.kms != _|_ for id, service in params.kms
		let type = service.encryptionKMSType
		let path = "kms.\(strconv.Quote(id))"
		let known = list.Concat([["encryptionKMSType"], _kmsKeys[type].needed, _kmsKeys[type].optional]) {
			let missing = [for key in _kmsKeys[type].needed if service[key] == _|_ {key}]
			let unknown = [for key, _ in service if !list.Contains(known, key) {key}]

			// A missing key is probably the unknown one, misspelled, which is then the one error.
			"\(id) incomplete": {
				when: len(missing) > 0 && len(unknown) == 0
				code: "missing-field"
				blame: [for key in missing {"\(path).\(key)"}]
				message: "a service of the type \(type) needs \(strings.Join(missing, ", "))"
			}
			for key in unknown {
				"\(id) \(key)": {
					when: true
					if len(missing) > 0 {code: "invalid-config"}
					if len(missing) == 0 {code: "risky-setting", severity: "warning"}
					blame: ["\(path).\(strconv.Quote(key))"]
					keys:    known
					message: "a service of the type \(type) has no key \(strconv.Quote(key)), and the driver skips it"
				}
			}
		}
		reservedID: {
			when: params.kms.default != _|_
			code: "invalid-value"
			blame: ["kms.default"]
			message: "the ID default stands for the passphrase in a class's Secret, so the driver would skip this entry"
			hint:    "choose another ID"
		}
	}
}

_vaultKeys: [
	"vaultBackend", "vaultBackendPath", "vaultDestroyKeys", "vaultNamespace", "vaultAuthNamespace", "vaultTLSServerName", "vaultCAVerify", "vaultCAFromSecret",
]
_tenantKeys: ["tenants", "tenantConfigName", "vaultClientCertFromSecret", "vaultClientCertKeyFromSecret", for key in _vaultKeys {key}]

_kmsKeys: {
	vault: {needed: ["vaultAddress"], optional: ["vaultAuthPath", "vaultRole", "vaultPassphraseRoot", "vaultPassphrasePath", for key in _vaultKeys {key}]}
	vaulttokens: {needed: ["vaultAddress"], optional: ["tenantTokenName", for key in _tenantKeys {key}]}
	vaulttenantsa: {needed: ["vaultAddress"], optional: ["tenantSAName", "vaultAuthPath", "vaultRole", for key in _tenantKeys {key}]}
	metadata: {needed: [], optional: ["secretName", "secretNamespace"]}
	"aws-metadata": {needed: ["AWS_REGION"], optional: ["KMS_SECRET_NAME"]}
	"aws-sts-metadata": {needed: [], optional: ["secretName"]}
	"azure-kv": {needed: ["AZURE_VAULT_URL", "AZURE_CLIENT_ID", "AZURE_TENANT_ID"], optional: ["AZURE_CERT_SECRET_NAME"]}
	ibmkeyprotect: {needed: ["IBM_KP_SERVICE_INSTANCE_ID"], optional: ["IBM_KP_SECRET_NAME", "IBM_KP_REGION", "IBM_KP_BASE_URL", "IBM_KP_TOKEN_URL"]}
	kmip: {needed: ["KMIP_ENDPOINT"], optional: ["KMIP_SECRET_NAME", "TLS_SERVER_NAME", "READ_TIMEOUT", "WRITE_TIMEOUT"]}
}
