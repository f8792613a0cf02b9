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

func TestMask(t *testing.T) {
	for text, want := range map[string]string{
		"--api-token abc def":              "--api-token ***",
		"--client-secret=abc":              "--client-secret=***",
		"--env=DB_PASS=abc":                "--env=DB_PASS=***",
		"é --db-pass\t'abc'":               "é --db-pass\t***",
		"redis://:a/b@cache":               "redis://:***",
		"--repo=https://abc@example.com/a": "--repo=https://***",
		"https://example.com/?a=1&token=b": "https://example.com/?a=1&token=***",
		"sh -c 'mysql -h db -pabc'":        "sh -c 'mysql -h db -p***",
		"x=$(/bin/redis-cli \\\n -a abc)":  "x=$(/bin/redis-cli \\\n -a ***",
		"curl --user me:abc a --token=b":   "curl --user me:***",
		"docker login -u me -p abc":        "docker login -u me -p ***",
		"mysql -p shop; mkdir -pv a":       "mysql -p shop; mkdir -pv a",
		"mongosh a\nmkdir -p a":            "mongosh a\nmkdir -p a",
		"wait --host mongo -p 27017":       "wait --host mongo -p 27017",
		"sshpass -e ssh -p 2222 a":         "sshpass -e ssh -p 2222 a",
		"--use-token --v=2":                "--use-token --v=2",
		"oci://r:5000/a@sha256:abc":        "oci://r:5000/a@sha256:abc",
	} {
		if got := Mask(text); got != want {
			t.Errorf("Mask(%q) is %q, want %q", text, got, want)
		}
	}
}

func TestLikely(t *testing.T) {
	for pair, want := range map[[2]string]bool{
		{"AWS_SECRET_ACCESS_KEY", "abc"}: true, {"PGPASSWORD", "123456"}: true, {"--api-token", "abc"}: true,
		{"", "--api-token=abc"}: true, {"", "run --db-pass abc"}: true, {"HTTPS_PROXY", "http://me:pw@proxy"}: true,
		{"AWS_SECRET_ACCESS_KEY", "/aB3aB3aB3aB3aB3aB3aB3aB3aB3aB3aB3aB3aB3"}: true,
		{"MAPS_KEY", "aB3aB3aB3aB3aB3aB3aB3aB3"}:                              true, {"HOOK_SECRET", "Tr0ub4dor"}: true,
		{"DSN", "host=db password=abc"}: true, {"WEBHOOK_URL", "https://chat.example.com/T0"}: true,
		{"CONFIG", `{"user": "me", "password": "abc"}`}: true, {"HTTPS_PROXY", "me:pw@proxy:3128"}: true,
		{"DB", "me:pw@tcp(db)/app"}: true, {"GITHUB_PAT", "abc"}: true,

		{"", "mysqldump -pabc"}: true, {"", `mysqldump -p"$PASSWORD"`}: false, {"", "curl -u me:${a} b"}: false, {"", "mysql -p$pw"}: false,

		{"", "{user: me, password: abc}"}: true, {"", "{name: DB_PW, value: abc}"}: true, {"", "{password: $a.b, token: true, apiKey: {file: a}}"}: false,
		{"", `[{"name":"API_TOKEN","value":"abc"}]`}: true, {"", `[{"name":"TOKEN_TTL","value":"abc"}]`}: false,
		{"", "<password>abc</password>"}: true, {"", "<password>${A}</password>"}: false, {"", "https://a/b?sig=aB3aB3aB3aB3aB3aB3aB3"}: true,
		{"A", "eyJhbGciOiJub25lIn0.eyJzdWIiOiJtZSJ9.aB3aB3aB3aB3"}: true, {"A", "LS0tLS1CRUdJTiBQUklWQVRFIEtFWS0tLS0t"}: true,
		{"A", "LS0tLS1CRUdJTiBDRVJUSUZJQ0FURS0tLS0t"}: false, {"--initial-cluster-token", "etcd-$(NAMESPACE)"}: false,
		{"Authorization", "Basic abc"}: true, {"Authorization", "Bearer $(TOKEN)"}: false, {"--authorization", "RBAC"}: false,

		{"disk-encryption-kms-key", "projects/acme/locations/us/keyRings/gke/cryptoKeys/disk1"}: false, {"note", "Uses Bearer tokens"}: false,

		{"CONFIG", `{"password": "", "token": {"file": "a"}}`}: false, {"MEMBER", "user:me@example.com"}: false,

		{"", "--token-file=/path"}: false, {"TOKEN_TTL", "60"}: false, {"--use-token", "true"}: false, {"TOKEN", ""}: false,
		{"", "--api-token=$(TOKEN)"}: false, {"DB", "postgres://me:$(PASSWORD)@db"}: false, {"", "--tls-secret=kube-system/tls"}: false,
		{"GOOGLE_APPLICATION_CREDENTIALS", "/etc/gcp/key"}: false, {"--private-key", "tls.key"}: false, {"PULL_SECRET", "regcred"}: false,
		{"TOPOLOGY_KEY", "topology.kubernetes.io/zone"}: false, {"BYPASS", "all"}: false, {"--auth", "oidc"}: false,
		{"WEBHOOK_URL", "https://hook.ns.svc/mutate"}: false, {"REPO", "ssh://git@example.com/a"}: false,
	} {
		if Likely(pair[0], pair[1]) != want {
			t.Errorf("Likely(%q, %q) is not %v", pair[0], pair[1], want)
		}
	}
}
