package rules

// checkReplicated checks what the workloads that keep pods running have in common, except the pods themselves.
func checkReplicated(spec *field) {
	spec.notNegative("replicas", "minReadySeconds")
	template, selector := spec.get("template").required(), spec.get("selector").required()
	if selector.isSet() && selector.get("matchLabels").isBlank() && selector.get("matchExpressions").isBlank() {
		selector.refuse("the selector is empty, and would select every pod").hint("put the pod template's labels under matchLabels")
	}
	checkLabelSelector(selector)
	template.ifSet(func(template *field) {
		checkSelects(selector, template.get("metadata").get("labels"))
		checkRunsForever(template.get("spec"))
	})
}

func checkRunsForever(pod *field) {
	if policy := pod.get("restartPolicy"); policy.text() != "" && !policy.is("Always") {
		policy.mustBe(`"Always" in a workload that keeps its pods running`).hint("use a Job for pods that finish")
	}
	pod.with("activeDeadlineSeconds", func(deadline *field) {
		deadline.refuse("a workload that keeps its pods running cannot have activeDeadlineSeconds").hint("use a Job for pods that finish").onKey()
	})
}

func checkReplicaSet(object *field) {
	object.get("spec").required().ifSet(func(spec *field) {
		checkReplicated(spec)
		spec.with("template", checkPod)
	})
}

func checkReplicationController(object *field) {
	spec := object.get("spec")
	spec.notNegative("replicas", "minReadySeconds")
	spec.get("template").required().ifSet(func(template *field) {
		selector, labels := spec.get("selector"), template.get("metadata").get("labels")
		if selector.isBlank() && labels.isBlank() {
			selector.refuse("a ReplicationController needs a selector, or labels in its pod template")
		}
		checkHasLabels(selector, labels)
		checkRunsForever(template.get("spec"))
		checkPod(template)
	})
}

func checkDeployment(object *field) {
	checkReplicaSet(object)
	spec := object.get("spec")
	spec.notNegative("revisionHistoryLimit")
	deadline, ready := spec.get("progressDeadlineSeconds").atLeast(1), spec.get("minReadySeconds")
	if seconds := deadline.integerOr(600); seconds > 0 && seconds <= ready.integerOr(0) {
		ready.mustBe("less than the progressDeadlineSeconds of %d", seconds).because(deadline)
	}

	strategy := spec.get("strategy")
	kind, rolling := strategy.get("type").oneOf("RollingUpdate", "Recreate"), strategy.get("rollingUpdate")
	if kind.is("Recreate") {
		rolling.excludedBy(kind)
		return
	}
	unavailable, surge := rolling.get("maxUnavailable"), rolling.get("maxSurge")
	if down, up := checkShare(unavailable), checkCount(surge); down == 0 && up == 0 {
		refuseStuckUpdate(unavailable, surge)
	}
}

func refuseStuckUpdate(unavailable, surge *field) {
	unavailable.refuse("maxUnavailable and maxSurge cannot both be 0, since no pod could ever be replaced").because(surge)
}

func checkDaemonSet(object *field) {
	checkReplicaSet(object)
	spec := object.get("spec")
	spec.notNegative("revisionHistoryLimit")
	strategy := spec.get("updateStrategy")
	if strategy.get("type").oneOf("RollingUpdate", "OnDelete").is("OnDelete") {
		return
	}
	rolling := strategy.get("rollingUpdate")
	unavailable, surge := rolling.get("maxUnavailable"), rolling.gated("maxSurge", 22)
	switch down, up := checkShare(unavailable), checkShare(surge); {
	case down == 0 && (up == 0 || !surge.isSet()):
		refuseStuckUpdate(unavailable, surge)
	case up > 0 && (down > 0 || !unavailable.isSet()):
		surge.refuse("a DaemonSet can surge only if maxUnavailable, which is 1 by default, is 0").hint("set maxUnavailable to 0").because(unavailable)
	}
}

func checkStatefulSet(object *field) {
	spec := object.get("spec").required()
	if !spec.isSet() {
		return
	}
	checkReplicated(spec)
	spec.get("podManagementPolicy").oneOf("OrderedReady", "Parallel")
	spec.gated("ordinals", 27).notNegative("start")
	retention := spec.gated("persistentVolumeClaimRetentionPolicy", 27)
	retention.get("whenDeleted").oneOf("Retain", "Delete")
	retention.get("whenScaled").oneOf("Retain", "Delete")
	spec.refusedOnlyIf(spec.since(33), func() { spec.get("serviceName").inForm(dnsLabel) })
	spec.with("updateStrategy", checkStatefulStrategy)
	spec.with("template", checkStatefulPods)
}

func checkStatefulStrategy(strategy *field) {
	kind, rolling := strategy.get("type"), strategy.get("rollingUpdate")
	kind.oneOf(kind.gatedChoices("Recreate", 38, "RollingUpdate", "OnDelete")...)
	if kind.is("OnDelete") || kind.is("Recreate") && kind.since(38) {
		rolling.excludedBy(kind)
		return
	}
	rolling.notNegative("partition")
	if unavailable := rolling.gated("maxUnavailable", 37); checkShare(unavailable) == 0 {
		unavailable.mustBe("more than 0")
	}
}

// checkStatefulPods checks pods that get a volume for each of the set's claim templates.
func checkStatefulPods(template *field) {
	pod := newPod(template)
	template.parent.each("volumeClaimTemplates", func(claim *field) {
		name := claim.get("metadata").get("name")
		pod.claimed[name.text()] = name
		claim.refusedOnlyIf(claim.since(34), func() {
			name.inForm(dnsLabel)
			checkClaim(claim)
		})
		claim.neverRefused(func() { name.required() })
	})
	// Before 1.34, the server stored a StatefulSet whatever the spec of its pods.
	pod.metadata.with("labels", checkLabels)
	pod.metadata.with("annotations", checkAnnotations)
	pod.metadata.with("annotations", pod.checkAnnotations)
	template.refusedOnlyIf(template.since(34), pod.check)
}

func checkDisruptionBudget(object *field) {
	spec := object.get("spec")
	spec.atMostOneKey("minAvailable", "maxUnavailable")
	checkShare(spec.get("minAvailable"))
	checkShare(spec.get("maxUnavailable"))
	spec.with("selector", checkLabelSelector)
	spec.gated("unhealthyPodEvictionPolicy", 27).exactlyOneOf("IfHealthyBudget", "AlwaysAllow")
}
