// Package addgen defines what an instance may say.
package addgen

import "addgen.dev/addgen/cue/kit"

// One cluster, or a layer under some.
#Instance: {
	// Where editors find the JSON Schema. addgen ignores it.
	$schema?: string

	// Layers under this file, as paths relative to it. Maps merge, scalars and most
	// lists replace, and null removes what an earlier layer set.
	extends?: [...string]

	// Facts about the cluster, which every addon can read.
	cluster!: #Cluster

	// The addons to install, by name. Naming one turns it on.
	addons?: {...}

	// Further Kubernetes objects, under keys of your choice. They are checked
	// like those of an addon.
	extraObjects?: {[string]: {...}} @expect("a map from keys of your choice to objects")

	// Rules to waive for the whole cluster, by diagnostic code.
	ignore?: {[string]: #Waiver} @expect("a map from codes to reasons")
}

// Your reason or, to waive the code only for some objects, a map from "Kind/name" to a reason.
#Waiver: kit.#Text | {[string]: kit.#Text} @expect("a reason for the waiver, or a map from Kind/name to a reason")
