package rules

func (p *pod) checkMounts(container *field) {
	paths, mounted := distinct{}, distinct{}
	container.each("volumeMounts", func(mount *field) {
		name := mount.get("name")
		if volume := p.volumes[name.text()]; volume != nil && isDroppedVolume(volume.parent) {
			return
		}
		name.required().refersTo(p.volumes, "volume")
		mounted[name.text()] = name
		paths.add(mount.get("mountPath").required())
		mount.with("subPath", checkRelativePath)
		mount.with("subPathExpr", func(expression *field) {
			checkRelativePath(expression)
			if subPath := mount.get("subPath"); subPath.text() != "" {
				expression.forbiddenWhen(subPath)
			}
		})
		checkMountOptions(mount, container)
	})
	container.each("volumeDevices", func(device *field) {
		name := device.get("name").required()
		name.refersTo(p.volumes, "volume")
		if first := mounted.earlier(name.text(), name); first != nil {
			name.refuse("the container already uses the volume %s", name.shown()).because(first)
		}
		if volume := p.volumes[name.text()]; volume != nil && !isClaim(volume.parent) {
			name.refuse("the volume %s cannot be a device, since it is no persistent volume claim", name.shown())
		}
		path := device.get("devicePath").required()
		paths.add(path)
		checkNoParentSteps(path)
	})
}

// isClaim reports whether a volume, or the metadata of a StatefulSet's claim template, stands for a claim.
func isClaim(volume *field) bool {
	return volume.has("persistentVolumeClaim") || volume.has("ephemeral") || volume.step.Key == "metadata"
}

func checkMountOptions(mount, container *field) {
	propagation := mount.get("mountPropagation").exactlyOneOf("None", "HostToContainer", "Bidirectional")
	if propagation.is("Bidirectional") {
		if privileged := container.get("securityContext").get("privileged"); privileged.isOff() {
			propagation.refuse(`mountPropagation "Bidirectional" needs a privileged container`).
				hint(`set securityContext.privileged, or use "HostToContainer"`).because(privileged)
		}
	}
	recursive := mount.gated("recursiveReadOnly", 31).exactlyOneOf("Disabled", "IfPossible", "Enabled")
	if !recursive.is("IfPossible", "Enabled") {
		return
	}
	if readOnly := mount.get("readOnly"); readOnly.isOff() {
		recursive.needs(readOnly, "true")
	}
	if propagation.is("HostToContainer", "Bidirectional") {
		recursive.excludedBy(propagation)
	}
}
