package hello

// Rules relate parameters to each other, to the version and to the cluster.
Rules: service: [_]: {
	params: _

	rules: {
		// Refuses a parameter that would otherwise be ignored in silence.
		nodePortUnused: {
			when: params.serviceType != "NodePort"
			unused: ["nodePort"]
			message: "serviceType is \(params.serviceType)"
			hint:    "set serviceType to NodePort"
		}

		// Reported at the line that set the blamed parameter, and waived by its code.
		emptyGreeting: {
			when:     params.greeting == ""
			code:     "empty-greeting"
			severity: "warning"
			blame: ["greeting"]
			message: "the server will answer with an empty page"
		}
	}
}
