package rules

import (
	"encoding/base64"
	"encoding/json"

	"addgen.dev/addgen/internal/data"
)

// The rules in this file never put a value in a message, since it may be a secret.

func checkConfigMap(object *field) {
	text, binary := object.get("data"), object.get("binaryData")
	size := 0
	for key, value := range text.entries() {
		size += len(value.keyInForm(dataKey).text())
		if binary.has(key) {
			value.refuse("the key %q cannot be in both data and binaryData", key).because(binary.get(key)).onKey()
		}
	}
	for _, value := range binary.entries() {
		content, _ := base64.StdEncoding.DecodeString(value.keyInForm(dataKey).text())
		size += len(content)
	}
	checkDataSize(size, text, binary)
}

// checkDataSize blames the first of the two maps that is set.
func checkDataSize(size int, values, others *field) {
	const mostBytes = 1 << 20
	if !values.isSet() {
		values = others
	}
	if size > mostBytes {
		values.refuse("the data takes %d bytes, and at most %d (1 MiB) are allowed", size, mostBytes).onKey()
	}
}

// A secretEntry is a value of a Secret, from data or stringData.
type secretEntry struct {
	*field
	content  []byte
	readable bool
}

func checkSecret(object *field) {
	encoded, plain := object.get("data"), object.get("stringData")
	entries, size := map[string]secretEntry{}, 0
	for key, value := range encoded.entries() {
		content, err := base64.StdEncoding.DecodeString(value.text())
		entries[key] = secretEntry{value.keyInForm(dataKey), content, err == nil && value.isText()}
	}
	for key, value := range plain.entries() {
		entries[key] = secretEntry{value.keyInForm(dataKey), []byte(value.text()), value.isText()}
	}
	for _, entry := range entries {
		size += len(entry.content)
	}
	checkDataSize(size, encoded, plain)
	checkSecretType(object, entries)
}

// checkSecretType checks that a Secret has the keys that its type promises.
func checkSecretType(object *field, entries map[string]secretEntry) {
	kind, values := object.get("type"), object.get("data")
	if object.has("stringData") {
		values = object.get("stringData")
	}
	need := func(key string) secretEntry {
		if entries[key].field == nil {
			values.get(key).refuse("a Secret of type %s needs the key %q", kind.shown(), key).because(kind)
		}
		return entries[key]
	}
	switch kind.text() {
	case "kubernetes.io/tls":
		need("tls.crt")
		need("tls.key")
	case "kubernetes.io/dockercfg":
		checkRegistryLogins(need(".dockercfg"))
	case "kubernetes.io/dockerconfigjson":
		checkRegistryLogins(need(".dockerconfigjson"))
	case "kubernetes.io/basic-auth":
		if entries["username"].field == nil {
			need("password")
		}
	case "kubernetes.io/ssh-auth":
		if key := need("ssh-privatekey"); key.readable && len(key.content) == 0 {
			key.refuse("ssh-privatekey must not be empty").onKey()
		}
	case "kubernetes.io/service-account-token":
		object.get("metadata").get("annotations").get("kubernetes.io/service-account.name").requiredWhen(kind)
	}
}

func checkRegistryLogins(entry secretEntry) {
	if entry.readable && json.Unmarshal(entry.content, new(data.Map)) != nil {
		entry.refuse("%s must hold a JSON object", entry.name()).onKey()
	}
}
