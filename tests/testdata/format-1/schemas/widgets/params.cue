package widgets

// What users may set, besides the settings of every addon. Comments become documentation.
#Params: {
	// The namespace of the addon's objects.
	namespace: *"kube-system" | string

	// The addon's Secrets, by name.
	secrets: {
		"widgets": {
			// The Secret's values, as text and not in base64.
			data?: {
				"token"!: string @secret()
			}

			// In place of data, a Secret with the same keys.
			existingSecret?: =~"^[a-z0-9][a-z0-9.-]*$" @expect("the name of a Secret")
		}
	}
}
