package imports

_name: "aws-cloud-controller-manager"

#Params: {
	version:                      _ @kops(cloudControllerManager.image, as=tag) @helm(image.tag, default=v1.35.0)
	controllers:                  _ @kops(cloudControllerManager.controllers)
	allowUntaggedCloud:           _ @kops(cloudControllerManager.allowUntaggedCloud, default=false)
	useServiceAccountCredentials: _ @kops(cloudControllerManager.useServiceAccountCredentials, default=true)
	logLevel:                     _ @kops(cloudControllerManager.logLevel, default=2)
	roleARN:                      _ @helm(serviceAccount.annotations."eks.amazonaws.com/role-arn")

	images: (_name): {
		repository: _ @kops(cloudControllerManager.image, as=repository) @helm(image.repository)
	}
	resources: {
		(_name): _ @helm(resources)
	}
	resources: (_name): requests: {
		cpu: _ @kops(cloudControllerManager.cpuRequest, default=200m)
	}
	env: {
		(_name): _ @helm(env, as=map)
	}
	namespace:                 _ @helm(namespace)
	imagePullSecrets:          _ @helm(imagePullSecrets, as=names)
	podAnnotations:            _ @helm(podAnnotations)
	serviceAccountAnnotations: _ @helm(serviceAccount.annotations)
	nodeSelector:              _ @helm(nodeSelector)
	tolerations:               _ @helm(tolerations)
	patches: "DaemonSet/\(_name)": spec: template: spec: {
		dnsPolicy: _ @helm(dnsPolicy)
		volumes:   _ @helm(extraVolumes)
	}
}
