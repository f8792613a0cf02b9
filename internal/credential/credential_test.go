package credential

import "testing"

func TestNamed(t *testing.T) {
	for name, want := range map[string]bool{
		"DB_PASSWORD": true, "--api-token": true, "env[WEBHOOK_HEADERS": true, "clientSecret": true, "AWS_ACCESS_KEY_ID": true,
		"existingSecret": false, "topologyKey": false, "key": false, "TOKEN_FILE": false,
	} {
		if Named(name) != want {
			t.Errorf("Named(%q) is not %v", name, want)
		}
	}
}

func TestIn(t *testing.T) {
	for text, want := range map[string]bool{
		"http://user:pw@proxy:3128": true, `{"Authorization": "Basic abc"}`: true, "-----BEGIN RSA PRIVATE KEY-----": true,
		"https://example.com:443/a": false, "example.com/app:v1@sha256:abc": false, "--token-file=/a": false,
	} {
		if In(text) != want {
			t.Errorf("In(%q) is not %v", text, want)
		}
	}
}
