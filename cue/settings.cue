package addgen

import "addgen.dev/addgen/cue/kit"

// The settings that every addon has. addgen applies them to the objects that
// an addon renders.
#Settings: {
	// A map marked @containers is keyed by container name. The layers' lists add up
	// where one is marked @merge, or @flags if its items are a program's arguments.
	// An addon's own parameter replaces a setting of its name that is marked @replaceable.

	// False turns off an addon that an earlier layer names.
	enabled: *true | bool

	// The release to install. It sets the main image's tag, and decides flags,
	// permissions and sidecars. Default: the newest known one that fits the cluster.
	version?: =~"^\\w[\\w.+-]*$" @expect("a release, written as its image tag is")

	// The namespace of the addon's objects. It must exist, or be in extraObjects.
	namespace: *"kube-system" | kit.#DNSLabel

	// Names of Secrets, in that namespace, for pulling the images. Layers add up.
	imagePullSecrets?: [...kit.#DNSSubdomain] @merge()

	// Labels for every object and pod. They never reach a workload's selector.
	labels?: [string]: kit.#LabelValue

	// Annotations for every object, such as Argo CD's sync wave. They do not reach pods.
	annotations?: {[string]: string} @replaceable()

	// Annotations for every pod.
	podAnnotations?: [string]: string

	// Annotations for every service account.
	serviceAccountAnnotations?: [string]: string

	// Settings for one service account, by the name that the addon gives it.
	serviceAccounts?: {[string]: #ServiceAccount} @replaceable()

	// Images, by container. Default: what upstream ships with the version.
	images?: {[string]: #Image} @containers()

	// Requests and limits, by container, merged over the addon's own.
	resources?: {[string]: #Resources} @containers()

	// Environment variables, by container, merged over the addon's own. Each is text
	// or what Kubernetes takes under valueFrom, such as `{secretKeyRef: {name: NAME, key: KEY}}`.
	env?: {[string]: [#VariableName]: #Variable} @containers()

	// Further arguments, by container. Layers add up, and a flag replaces the addon's and
	// earlier layers' flags of the same name. One that only the controller or only the node
	// plugin takes reaches that pod alone.
	extraArgs?: {
		[string]: [...kit.#Text] @flags()
	} @containers()

	// How many pods the main workload runs.
	replicas?: int & >=1

	#Placement

	// Where the node plugin's pods run.
	node?: #Placement

	// Settings for one workload, by its name. They go over those of the whole addon.
	workloads?: {[string]: #Workload} @replaceable()

	// Selector labels, by workload name, in place of the addon's; pods get them
	// too. Selectors cannot change, so copy a running workload's here to take it over.
	selectors?: [string]: [string]: kit.#LabelValue

	// Strategic merge patches, by "Kind/name". They are applied last, each layer's
	// in turn, and the result is checked. `{"$patch": "delete"}` leaves the object out.
	patches?: {
		[string]: {...} @expect("a strategic merge patch, which is a map")
	} @expect("a map from Kind/name to a patch")

	// Rules to waive for this addon alone, by diagnostic code.
	ignore?: {[string]: #Waiver} @expect("a map from codes to reasons") @replaceable()
}

#Workload: {
	// How many pods it runs.
	replicas?: int & >=0

	#Placement

	// Annotations for its pods.
	podAnnotations?: [string]: string

	// Requests and limits, by container.
	resources?: [string]: #Resources

	// Environment variables, by container.
	env?: [string]: [#VariableName]: #Variable

	// Further arguments, by container. Layers add up.
	extraArgs?: {
		[string]: [...kit.#Text] @flags()
	}
}

#ServiceAccount: {
	// Another name for it, which the addon's pods, bindings and other references follow.
	name?: kit.#DNSSubdomain

	// Annotations for this account alone.
	annotations?: [string]: string

	// False leaves the account out, since it exists already. Default: true.
	create?: bool
}

#Image: {
	// The image's name, without tag or digest.
	repository?: =~"^([A-Za-z0-9][A-Za-z0-9.-]*(:[0-9]+)?/)?[a-z0-9]+([._-]+[a-z0-9]+)*(/[a-z0-9]+([._-]+[a-z0-9]+)*)*$" @expect("an image name such as registry.example.com/team/app, with no scheme, tag or digest")

	// The image's tag. A sidecar's flags and permissions follow the version in it.
	tag?: =~"^\\w[\\w.-]*$" & !~"^.{129}" @expect("an image tag such as v1.2.3")

	// Pins the image's content. The same layer must give the tag that it was taken for.
	digest?: #Digest
}

#Digest: =~"^sha256:[0-9a-f]{64}$" @expect("sha256: and 64 hexadecimal digits")

#Resources: {
	// What the scheduler reserves for the container.
	requests?: #Quantities

	// What the container may not exceed.
	limits?: #Quantities
}

#Quantities: {
	// Cores, such as "100m" or "2".
	cpu?: #Quantity

	// Bytes of memory, such as "64Mi" or "1G".
	memory?: #Quantity

	// Bytes of local disk.
	"ephemeral-storage"?: #Quantity

	[=~"^hugepages-|/"]: #Quantity
}

#Quantity: =~"^\\+?([0-9]+\\.?[0-9]*|\\.[0-9]+)([numkMGTPE]|[KMGTPE]i|[eE][-+]?[0-9]{1,2})?$" | number & >=0 @expect("a quantity such as 100m, 0.5, 64Mi or 1G")

// The secret references that a parameter marked @secret takes in place of a string.
#SecretReference: {
	// The environment variable that holds the value.
	fromEnv?: =~"^[A-Za-z_]\\w*$" @expect("the name of an environment variable")

	// The file that holds the value, relative to the file that names it.
	fromFile?: kit.#Text
}
