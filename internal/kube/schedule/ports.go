package schedule

import (
	"cmp"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"addgen.dev/addgen/internal/data"
	"addgen.dev/addgen/internal/diag"
	"addgen.dev/addgen/internal/kube"
	"addgen.dev/addgen/internal/kube/workload"
)

// A socket is a port of a node.
type socket struct {
	protocol string
	number   int
}

type hostPort struct {
	socket
	// address is empty for all of the node's.
	address string
	path    data.Path
}

func (s socket) String() string {
	if s.protocol == "TCP" {
		return fmt.Sprintf("the host port %d", s.number)
	}
	return fmt.Sprintf("the host port %d/%s", s.number, s.protocol)
}

// hostPortsOf leaves out the init containers that finish, as the scheduler does.
func hostPortsOf(w *workload.Workload) []hostPort {
	var ports []hostPort
	onHost := w.Spec()["hostNetwork"] == true
	for path, container := range kube.Containers(w.Object) {
		if path[len(path)-2].Key == "initContainers" && container["restartPolicy"] != "Always" {
			continue
		}
		for i, port := range data.Get[[]any](container, "ports") {
			key := "hostPort"
			if onHost && workload.Count(data.Get[any](port, key), 0) == 0 {
				key = "containerPort"
			}
			p := hostPort{address: data.Get[string](port, "hostIP"), path: path.Key("ports").Index(i).Key(key)}
			p.socket = socket{cmp.Or(data.Get[string](port, "protocol"), "TCP"), workload.Count(data.Get[any](port, key), 0)}
			if p.address == "0.0.0.0" {
				p.address = ""
			}
			if p.number > 0 {
				ports = append(ports, p)
			}
		}
	}
	return ports
}

// portCrowds returns the workloads that need one host port on one address.
func (c *checker) portCrowds() []*crowd {
	var sockets []socket
	claims := map[socket]map[string][]claim{}
	for _, t := range c.tenants {
		for _, port := range t.ports {
			if claims[port.socket] == nil {
				sockets, claims[port.socket] = append(sockets, port.socket), map[string][]claim{}
			}
			claims[port.socket][port.address] = append(claims[port.socket][port.address], claim{t, port.path})
		}
	}
	var crowds []*crowd
	for _, s := range sockets {
		for _, address := range data.SortedKeys(claims[s]) {
			rivals := claims[s][address]
			if address != "" {
				rivals = slices.Concat(rivals, claims[s][""])
			}
			if len(rivals) > 1 {
				crowds = append(crowds, newCrowd(corev1.LabelHostname, diag.HostPortConflict, s.String(), rivals))
			}
		}
	}
	return crowds
}

// checkDaemonSets warns of DaemonSets with one host port whose selectors allow the same node.
func (c *checker) checkDaemonSets(crowd *crowd) {
	const mostCompared = 32 // a bound on the work where very many are parted
	var earlier []claim
	alike := map[string]claim{}
	for _, later := range crowd.claims {
		if !later.IsDaemonSet() {
			continue
		}
		terms := c.openTerms(later.tenant)
		rival, found := alike[fmt.Sprint(terms)]
		for i := 0; !found && i < min(len(earlier), mostCompared); i++ {
			rival, found = earlier[i], overlap(terms, c.openTerms(earlier[i].tenant))
		}
		if found {
			c.reportRivals(crowd, later, rival, "their selectors allow the same nodes")
		} else {
			earlier, alike[fmt.Sprint(terms)] = append(earlier, later), later
		}
	}
}

func overlap(a, b selection) bool {
	return slices.ContainsFunc(a, func(one term) bool {
		return slices.ContainsFunc(b, func(other term) bool {
			both := slices.Concat(one, other)
			return both.isPossible() && !slices.ContainsFunc(both, func(d demand) bool { return d.Key == nodeName })
		})
	})
}
