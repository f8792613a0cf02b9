package rules

import (
	"strings"

	"addgen.dev/addgen/internal/memo"
)

// storageFields returns the required fields of a source that both a pod and a
// PersistentVolume can name, and whether key is such a source.
func storageFields(key string) ([]string, bool) {
	switch key {
	case "hostPath":
		return []string{"path"}, true
	case "nfs":
		return []string{"server", "path"}, true
	case "iscsi":
		return []string{"targetPortal", "iqn"}, true
	case "rbd":
		return []string{"monitors", "image"}, true
	case "cephfs":
		return []string{"monitors"}, true
	case "awsElasticBlockStore", "cinder", "portworxVolume":
		return []string{"volumeID"}, true
	case "gcePersistentDisk":
		return []string{"pdName"}, true
	case "azureDisk":
		return []string{"diskName", "diskURI"}, true
	case "azureFile":
		return []string{"secretName", "shareName"}, true
	case "flexVolume":
		return []string{"driver"}, true
	case "glusterfs":
		return []string{"endpoints", "path"}, true
	case "vsphereVolume":
		return []string{"volumePath"}, true
	case "photonPersistentDisk":
		return []string{"pdID"}, true
	case "quobyte":
		return []string{"registry", "volume"}, true
	case "scaleIO":
		return []string{"gateway", "system", "volumeName"}, true
	case "storageos":
		return []string{"volumeName"}, true
	}
	return nil, key == "fc" || key == "flocker"
}

func isStorageSource(key string) bool {
	_, isSource := storageFields(key)
	return isSource
}

func checkStorageSource(source *field) {
	required, _ := storageFields(source.step.Key)
	source.require(required...)
	switch source.step.Key {
	case "hostPath":
		checkNoParentSteps(source.get("path"))
		source.get("type").oneOf("Directory", "DirectoryOrCreate", "File", "FileOrCreate", "Socket", "CharDevice", "BlockDevice")
	case "nfs":
		checkAbsolutePath(source.get("path"))
	case "awsElasticBlockStore", "gcePersistentDisk":
		source.get("partition").between(0, 255)
	case "iscsi":
		checkISCSI(source)
	case "fc":
		checkFibreChannel(source)
	case "azureDisk":
		checkAzureDisk(source)
	case "flexVolume":
		source.with("options", checkFlexOptions)
	case "flocker":
		source.exactlyOneKey("datasetName", "datasetUUID")
	case "cinder", "storageos":
		source.with("secretRef", func(secret *field) { secret.require("name") })
	}
	checkPluginIsCurrent(source)
}

func checkPluginIsCurrent(source *field) {
	var deprecated, removed int
	switch source.step.Key {
	case "photonPersistentDisk":
		deprecated, removed = 11, 16
	case "scaleIO":
		deprecated, removed = 16, 22
	case "flocker", "storageos", "quobyte":
		deprecated, removed = 22, 25
	case "glusterfs":
		deprecated, removed = 25, 26
	case "rbd", "cephfs":
		deprecated, removed = 28, 31
	default:
		return
	}
	if source.since(deprecated) {
		source.deprecate("%s volumes are deprecated, and do not work from Kubernetes 1.%d", source.name(), removed).hint("use a CSI driver").onKey()
	}
}

var iscsiName = memo.Regexp(`^(iqn\.\d{4}-\d\d\.[[:alnum:].-]+:[^\s,;*&$|]+|eui.[[:alnum:]]{16}|naa.[[:alnum:]]{32})$`)

func checkISCSI(source *field) {
	source.get("lun").between(0, 255)
	for _, key := range []string{"iqn", "initiatorName"} {
		if name := source.get(key); name.isText() && !iscsiName().MatchString(name.text()) {
			name.mustBe(`an iSCSI name such as "iqn.2001-04.com.example:disk"`)
		}
	}
	for _, key := range []string{"chapAuthDiscovery", "chapAuthSession"} {
		if authenticates := source.get(key); authenticates.isTrue() {
			source.get("secretRef").requiredWhen(authenticates)
		}
	}
}

func checkFlexOptions(options *field) {
	for key, option := range options.entries() {
		if domain, _, _ := strings.Cut(strings.ToLower(key), "/"); isKubernetesDomain(domain) {
			option.refuse("the option %q is in a domain that Kubernetes keeps for itself", key).onKey()
		}
	}
}

func checkFibreChannel(source *field) {
	targets, ids := source.get("targetWWNs"), source.get("wwids")
	if targets.isEmpty() {
		ids.requiredWhen(targets)
		return
	}
	ids.forbiddenWhen(targets)
	source.get("lun").requiredWhen(targets).between(0, 255)
}

func checkAzureDisk(disk *field) {
	disk.get("cachingMode").exactlyOneOf("None", "ReadOnly", "ReadWrite")
	kind, prefix := disk.get("kind").exactlyOneOf("Shared", "Dedicated", "Managed"), "https://"
	if kind.is("Managed") {
		prefix = "/subscriptions/"
	}
	if uri := disk.get("diskURI"); uri.text() != "" && !strings.HasPrefix(uri.text(), prefix) {
		uri.mustBe("an address that starts with %q when %s", prefix, kind.state()).because(kind)
	}
}
