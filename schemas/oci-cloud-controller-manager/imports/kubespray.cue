package imports

#Params: {
	version: _ @kubespray(oci_cloud_controller_version, external_oracle_cloud_controller_image_tag)
	images: "oci-cloud-controller-manager": {
		repository: _ @kubespray(oci_cloud_controller_pull_source, external_oracle_cloud_controller_image_repo)
	}
	imagePullSecrets: _ @kubespray(oci_cloud_controller_pull_secret, as=list)
}

// Older releases have the role cloud_controller/oci, and newer ones external_cloud_controller/oci.
kubespray: {
	values: _

	let older = (*values.cloud_provider | "") == "oci"

	owns: ["oci_*", "external_oracle_*"]
	if older {defaults: oci_cloud_controller_version: "0.7.0"}
	if !older {defaults: external_oracle_cloud_controller_image_tag: "v1.29.0"}
	enabled: {
		from: ["cloud_provider", "external_cloud_provider"]
		when: older || (*values.cloud_provider | "") == "external" && (*values.external_cloud_provider | "") == "oci"
	}
}
