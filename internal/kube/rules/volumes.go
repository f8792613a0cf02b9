package rules

import (
	"slices"
	"strings"

	"addgen.dev/addgen/internal/data"
)

const imageVolumesSince = 35

// isDroppedVolume reports whether the server discards a volume and its mounts unchecked.
func isDroppedVolume(volume *field) bool {
	return volume.has("image") && !volume.since(imageVolumesSince)
}

func (p *pod) checkVolume(volume *field) {
	name := volume.get("name")
	if image := volume.gated("image", imageVolumesSince); image.isSet() {
		p.onceCreated(func() { image.require("reference") })
	} else if isDroppedVolume(volume) {
		p.volumes[name.text()] = name
		return
	}
	p.volumes.add(name.requiredInForm(dnsLabel))
	// A volume without a source is an emptyDir.
	sources := slices.DeleteFunc(data.SortedKeys(data.Get[data.Map](volume.value)), func(key string) bool { return !isPodVolumeSource(key) })
	volume.atMostOneKey(sources...)
	for _, key := range sources {
		volume.with(key, checkPodVolumeSource)
	}
}

func isPodVolumeSource(key string) bool {
	switch key {
	case "emptyDir", "secret", "configMap", "downwardAPI", "projected", "persistentVolumeClaim", "ephemeral", "gitRepo", "csi", "image":
		return true
	}
	return isStorageSource(key)
}

func checkPodVolumeSource(source *field) {
	switch source.step.Key {
	case "emptyDir":
		source.with("sizeLimit", checkAmount)
	case "secret":
		source.require("secretName")
		checkFiles(source, checkKeyFile)
	case "configMap":
		source.require("name")
		checkFiles(source, checkKeyFile)
	case "downwardAPI":
		checkFiles(source, checkFieldFile)
	case "projected":
		checkProjectedVolume(source)
	case "persistentVolumeClaim":
		source.require("claimName")
	case "ephemeral":
		source.get("volumeClaimTemplate").required().ifSet(checkEphemeralClaim)
	case "csi":
		source.get("driver").requiredInForm(driverName)
		source.with("nodePublishSecretRef", func(secret *field) { secret.get("name").requiredInForm(dnsSubdomain) })
	case "gitRepo":
		source.require("repository")
		source.with("directory", checkRelativePath)
		source.deprecate("gitRepo volumes are deprecated since Kubernetes 1.11").hint("clone into an emptyDir from an init container").onKey()
	default:
		checkStorageSource(source)
	}
}

func checkEphemeralClaim(template *field) {
	for key, value := range template.get("metadata").entries() {
		switch {
		case key == "labels":
			checkLabels(value)
		case key == "annotations":
			checkAnnotations(value)
		case !value.isEmpty() && value.value != int64(0):
			value.refuse("the metadata of a volumeClaimTemplate can hold only labels and annotations").onKey()
		}
	}
	checkClaim(template)
}

func checkFiles(source *field, checkFile func(*field)) {
	source.with("defaultMode", checkFileMode)
	source.each("items", checkFile)
}

func checkFileMode(mode *field) {
	const allPermissions = 0o777
	number := mode.integerOr(0)
	if number >= 0 && number <= allPermissions {
		return
	}
	finding := mode.mustBe("between 0 and %d, which is 0777 in octal", allPermissions)
	if digits := mode.shown(); len(digits) == 3 && strings.Trim(digits, "01234567") == "" {
		finding.hint("the mode 0%s is %d in decimal", digits, number/100*64+number/10%10*8+number%10)
	}
}

// checkFilePath checks the path of a file within its volume, where the kubelet keeps names that start with "..".
func checkFilePath(path *field) {
	checkRelativePath(path.required())
	if strings.HasPrefix(path.text(), "..") {
		path.mustBe(`a path that does not start with ".."`)
	}
}

func checkKeyFile(file *field) {
	file.require("key")
	checkFilePath(file.get("path"))
	file.with("mode", checkFileMode)
}

func checkFieldFile(file *field) {
	checkFilePath(file.get("path"))
	file.with("mode", checkFileMode)
	file.exactlyOneKey("fieldRef", "resourceFieldRef")
	file.with("fieldRef", func(reference *field) { checkFieldReference(reference, "metadata.labels", "metadata.annotations") })
	file.with("resourceFieldRef", func(reference *field) {
		reference.require("containerName")
		checkResourceReference(reference)
	})
}

func checkProjectedVolume(volume *field) {
	volume.with("defaultMode", checkFileMode)
	paths := distinct{}
	volume.each("sources", func(source *field) {
		source.atMostOneKey("secret", "configMap", "downwardAPI", "serviceAccountToken")
		source.gated("clusterTrustBundle", 37)
		source.gated("podCertificate", 37)
		for key, projection := range source.entries() {
			switch key {
			case "secret", "configMap":
				projection.require("name")
				projection.each("items", checkKeyFile)
			case "downwardAPI":
				projection.each("items", checkFieldFile)
			case "serviceAccountToken":
				path := projection.get("path").required()
				path.refusedOnlyIf(path.since(30), func() { checkFilePath(path) })
				checkTokenLifetime(projection.get("expirationSeconds"))
			}
			projection.each("items", func(file *field) { paths.add(file.get("path")) })
		}
	})
}

func checkTokenLifetime(seconds *field) { seconds.between(600, 1<<32) }
