package widgets

Rules: secrets: [_]: {
	params: _

	rules: {
		"widgets missing": {
			when: params.secrets.widgets.data == _|_ && params.secrets.widgets.existingSecret == _|_
			code: "missing-field"
			blame: ["secrets.widgets.data", "secrets.widgets.existingSecret"]
			message: "Secret/widgets needs secrets.widgets.data or secrets.widgets.existingSecret"
		}
		"widgets twice": {
			when: params.secrets.widgets.data != _|_ && params.secrets.widgets.existingSecret != _|_
			code: "conflicting-parameters"
			blame: ["secrets.widgets.existingSecret", "secrets.widgets.data"]
			message: "data and existingSecret both give Secret/widgets"
			hint:    "remove one of them"
		}
	}
}
