package chart

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"helm.sh/helm/v4/pkg/chart/common"
	valuesutil "helm.sh/helm/v4/pkg/chart/common/util"
	helm "helm.sh/helm/v4/pkg/chart/v2"
	chartutil "helm.sh/helm/v4/pkg/chart/v2/util"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/manifest"
	"addgen.dev/addgen/internal/memo"
)

// A Request is what `helm template` takes besides the chart.
type Request struct {
	Release, Namespace string
	Kubernetes         kube.Version
	// APIs lists what the cluster serves besides Kubernetes' own, as group/version or group/version/Kind.
	APIs []string
	// Values go over the chart's own. A null removes one of those.
	Values data.Map
	// Variant picks the result of each function that has no fixed one; see [Chart.Variants].
	Variant int
}

func (r Request) with(values data.Map) Request {
	r.Values = values
	return r
}

// key is the same for requests that give the same objects.
func (c *Chart) key(r Request) []byte {
	parts := []any{r.Release, r.Namespace, gitVersion(r.Kubernetes), r.Values, int64(r.Variant)}
	for _, api := range c.RelevantAPIs(r) {
		parts = append(parts, api)
	}
	return data.AppendKey(nil, parts)
}

// Objects returns what `helm template --include-crds` gives, apart from the hooks that
// no install or upgrade runs. If complete is false, [Chart.Check] says why.
func (c *Chart) Objects(r Request) (objects []manifest.Object, complete bool) {
	rendered := c.render(r)
	return rendered.objects, len(rendered.failures) == 0
}

// A rendering is the result of one pass.
type rendering struct {
	objects  []manifest.Object
	failures []failure
	// unstable lists the functions that were called and have no fixed result.
	unstable []string
	// drew is set if one of them gives a number.
	drew bool
}

func (c *Chart) render(r Request) *rendering {
	return c.renderings.Get(c.key(r), func() *rendering {
		settled, top, err := c.prepare(r)
		var job *pass
		if err == nil {
			job, err = newPass(settled, top, r.Variant)
		}
		if err != nil {
			return &rendering{failures: []failure{{kind: crashed, message: err.Error()}}}
		}
		err = c.workers.run(settled, job)
		// A refusal often guards against a crash, which must not hide the refusals of later files.
		const mostRestarts = 3
		for range mostRestarts {
			if err != nil && job.current+1 < len(job.files) && job.refusedIn(job.files[job.current].Name) {
				job.current++
				err = c.workers.run(settled, job)
			}
		}
		result := &rendering{failures: job.failures(err), unstable: job.unstable, drew: job.draws != nil}
		c.readOutput(result, settled, job)
		return result
	})
}

// prepare turns subcharts on and off, and returns the data of the top chart's templates.
func (c *Chart) prepare(r Request) (*helm.Chart, common.Values, error) {
	settled, values := clone(c.root.Chart), data.Get[data.Map](asHelmReads(r.Values))
	if err := chartutil.ProcessDependencies(settled, values); err != nil {
		return nil, nil, err
	}
	version, err := common.ParseKubeVersion(gitVersion(r.Kubernetes))
	if err != nil {
		return nil, nil, err
	}
	capabilities := common.DefaultCapabilities.Copy()
	capabilities.KubeVersion = *version
	capabilities.APIVersions = slices.Concat(builtInAPIs(), c.RelevantAPIs(r))
	release := common.ReleaseOptions{Name: r.Release, Namespace: r.Namespace, Revision: 1, IsInstall: true}
	// Helm's own check of the schema would follow a $ref to any host or file.
	top, err := valuesutil.ToRenderValuesWithSchemaValidation(settled, values, release, capabilities, true)
	return settled, top, err
}

var builtInAPIs = sync.OnceValue(func() []string { return slices.Sorted(slices.Values(common.DefaultVersionSet)) })

// asHelmReads returns a copy of a value in which, as in a values file, every number is a float.
func asHelmReads(value any) any {
	return data.MapScalars(value, func(scalar any) any {
		if whole, isWhole := scalar.(int64); isWhole {
			return float64(whole)
		}
		return scalar
	})
}

// RelevantAPIs returns, in order, those of a request's APIs that can change the chart's objects.
func (c *Chart) RelevantAPIs(r Request) []string {
	if len(r.APIs) == 0 {
		return nil
	}
	apis := slices.Compact(slices.Sorted(slices.Values(r.APIs)))
	asked, known := c.asked()
	askedByValues, knownOfValues := askedIn(templatedText(r.Values))
	return slices.DeleteFunc(apis, func(api string) bool {
		return known && knownOfValues && !slices.Contains(asked, api) && !slices.Contains(askedByValues, api)
	})
}

// MissedAPIs returns the APIs of a group that the chart asks for in vain, if they would change its objects.
func (c *Chart) MissedAPIs(r Request, group string) []string {
	asked, _ := c.asked()
	missed := slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(asked))), func(api string) bool {
		return !strings.HasPrefix(api, group+"/") || slices.Contains(r.APIs, api)
	})
	served := r
	served.APIs = slices.Concat(r.APIs, missed)
	if len(missed) == 0 || c.render(r).equals(c.render(served)) {
		return nil
	}
	return missed
}

func (c *Chart) findAskedAPIs() (apis []string, known bool) {
	apis, known = askedIn(c.ownTemplatedText())
	c.root.each(nil, func(p *part, _ data.Path) {
		for _, file := range p.Templates {
			asked, knownOfFile := askedIn(file.Data)
			apis, known = append(apis, asked...), known && knownOfFile
		}
	})
	return apis, known
}

var capabilityUse = memo.Regexp(`Capabilities\b\)?(\.KubeVersion|\.HelmVersion|\.APIVersions\.Has\s+("[^"]*"))?`)

// askedIn returns the APIs that a template asks for by name. Any other use of the capabilities may ask for any.
func askedIn(text []byte) (apis []string, known bool) {
	known = true
	for _, use := range capabilityUse().FindAllSubmatchIndex(text, -1) {
		// In the pattern, this test would cost it the fast search for its first word.
		if use[0] == 0 || text[use[0]-1] != '.' && text[use[0]-1] != '"' {
			continue
		}
		if known = known && use[2] >= 0; use[4] < 0 {
			continue
		}
		if api, err := strconv.Unquote(string(text[use[4]:use[5]])); err == nil {
			apis = append(apis, api)
		}
	}
	return apis, known
}
