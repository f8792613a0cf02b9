package tests

import (
	"encoding/base64"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	yaml12 "go.yaml.in/yaml/v3"
	yaml11 "sigs.k8s.io/yaml"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/layer"
	"addgen.dev/addgen/internal/pipeline"
)

// TestCloudConfigReadsBack proves that the OCI controller gets the very
// passphrase that the user gave, whatever its YAML reader.
func TestCloudConfigReadsBack(t *testing.T) {
	passphrases := []string{"", "no", "~", "null", "=", "<<", "1e3", "11:22:33", "2020-01-01", "a #b", "${x}", "\ta\n\n"}
	alphabet := []rune("a \t\r\n#:-|'\"\\$\x00\x7f\u0085\u009f\u00a0\u2028\ufeff\uffffe\u0301😀")
	random := rand.New(rand.NewPCG(1, 2))
	for range 200 {
		var text strings.Builder
		for range 1 + random.IntN(8) {
			text.WriteRune(alphabet[random.IntN(len(alphabet))])
		}
		passphrases = append(passphrases, text.String())
	}

	apiKey := variantsOf(t, "oci-cloud-controller-manager")[0]
	for _, passphrase := range passphrases {
		cluster := apiKey.evaluate(t, "addons."+apiKey.addon+".config.auth.passphrase="+strconv.QuoteToASCII(passphrase))
		var file []byte
		for _, object := range cluster.Objects {
			if object.Data["kind"] == "Secret" {
				file, _ = base64.StdEncoding.DecodeString(data.Get[string](object.Data, "data", "cloud-provider.yaml"))
			}
		}
		for reader, read := range map[string]func([]byte, any) error{
			"YAML 1.1": func(text []byte, into any) error { return yaml11.Unmarshal(text, into) },
			"YAML 1.2": yaml12.Unmarshal,
		} {
			var config data.Map
			err := read(file, &config)
			if got := data.Get[any](config, "auth", "key_passphrase"); err != nil || got != passphrase {
				t.Errorf("%s reads %q as %#v (%v)\n%s", reader, passphrase, got, err, findings(cluster, ""))
			}
		}
	}
}

func TestBinaryKeyIsRefused(t *testing.T) {
	path := filepath.Join(t.TempDir(), "key.der")
	if err := os.WriteFile(path, []byte{0x30, 0x82, 0xff}, 0o600); err != nil {
		t.Fatal(err)
	}
	apiKey := variantsOf(t, "oci-cloud-controller-manager")[0]
	key, err := layer.Set("addons." + apiKey.addon + ".config.auth.key.fromFile=" + strconv.Quote(path))
	if err != nil {
		t.Fatal(err)
	}
	loader := layer.NewLoader(layer.Options{ReadFile: func(string) ([]byte, error) { return apiKey.Files[0].Data, nil }})
	resolving := pipeline.New(pipeline.Options{Secrets: pipeline.ResolveSecrets})
	cluster, err := resolving.Cluster(pipeline.Input{Loader: loader, Overrides: []*layer.Layer{key}}, apiKey.Files[0].Name)
	if err != nil {
		t.Fatal(err)
	}
	if got := findings(cluster, ""); !strings.Contains(got, "key.der is not UTF-8 text") {
		t.Errorf("got %q", got)
	}
}
