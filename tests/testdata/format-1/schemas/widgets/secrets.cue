package widgets

Objects: secrets: [_]: {
	params: _

	objects: [if params.secrets.widgets.data != _|_ {
		apiVersion: "v1"
		kind:       "Secret"
		metadata: name:    "widgets"
		stringData: token: params.secrets.widgets.data.token
	}]
}
