package nth

import "encoding/base64"

Objects: config: [_]: {
	params: #Params

	objects: [if params.webhookURL != _|_ {
		apiVersion: "v1"
		kind:       "Secret"
		metadata: {name: _secretName, labels: _labels}
		type: "Opaque"
		data: (_secretKey): base64.Encode(null, params.webhookURL)
	}]
}

_secretName: "\(_name)-webhook"

// The key that AWS's chart reads, so that its users keep their Secret.
_secretKey: "webhookurl"
