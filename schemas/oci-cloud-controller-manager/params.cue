package ociccm

import "addgen.dev/addgen/cue/kit"

#Params: {
	// The cloud config, with Oracle's own keys. It becomes the file
	// cloud-provider.yaml in a Secret. Required, unless existingSecret is set.
	config?: {
		// Act as the instance that the pod runs on, with no API key.
		useInstancePrincipals: *false | bool @kubespray(oci_use_instance_principals, external_oracle_auth_use_instance_principals)

		// Exchange the pod's service account token for an OCI one, with no API
		// key. It needs auth.region and workloadIdentity. From v1.34.1.
		useWorkloadIdentity?: bool

		// The region, and the API key of the user to act as.
		auth?: {
			// The region's name, such as "us-phoenix-1". Default: cluster.region, or else from 0.8.0 the instance's.
			region?: kit.#Text @kubespray(oci_region_id, external_oracle_auth_region)

			// The tenancy's OCID.
			tenancy?: kit.#Text @kubespray(oci_tenancy_id, external_oracle_auth_tenancy)

			// The user's OCID.
			user?: kit.#Text @kubespray(oci_user_id, external_oracle_auth_user)

			// The user's private API key, in PEM form.
			key?: kit.#Text @secret() @kubespray(oci_private_key, external_oracle_auth_key)

			// The passphrase of that key, if it is encrypted.
			passphrase?: string @secret() @kubespray(oci_private_key_passphrase, external_oracle_auth_passphrase)

			// The key's fingerprint: 16 pairs of hexadecimal digits, joined by colons.
			fingerprint?: kit.#Text @kubespray(oci_user_fingerprint, external_oracle_auth_fingerprint)
		}

		// The OCID of the cluster's compartment. Default: the instance's.
		compartment?: kit.#Text @kubespray(oci_compartment_id, external_oracle_compartment)

		// The OCID of the cluster's virtual cloud network. Default: that of
		// loadBalancer.subnet1.
		vcn?: kit.#Text @kubespray(oci_vnc_id, external_oracle_vcn)

		// How Services of type LoadBalancer are served.
		loadBalancer: {
			// True leaves those Services to something else.
			disabled?: bool

			// The OCID of the subnet for load balancers whose Service names none.
			subnet1?: kit.#Text @kubespray(oci_subnet1_id, external_oracle_load_balancer_subnet1)

			// The OCID of a second subnet, in another availability domain. A public
			// load balancer needs it unless subnet1 is regional.
			subnet2?: kit.#Text @kubespray(oci_subnet2_id, external_oracle_load_balancer_subnet2)

			// Which security list rules the controller keeps: "All", only those for
			// traffic into a load balancer ("Frontend"), or "None".
			securityListManagementMode: *"All" | "Frontend" | "None" @kubespray(oci_security_list_management, external_oracle_load_balancer_security_list_management_mode)

			// The security list to change in each subnet, as OCID to OCID. Default:
			// the subnet's oldest.
			securityLists?: {[string]: kit.#Text} @kubespray(oci_security_lists, external_oracle_load_balancer_security_lists)
		}

		// Limits on the controller's calls to the OCI API.
		rateLimiter?: {
			// Reads a second. Default: 20.
			rateLimitQPSRead?: number & >0 & <=1000000 @kubespray(oci_rate_limit.rate_limit_qps_read, external_oracle_ratelimiter_qps_read)

			// Reads in a burst. Default: 5.
			rateLimitBucketRead?: int & >=1 & <=2147483647 @kubespray(oci_rate_limit.rate_limit_bucket_read, external_oracle_ratelimiter_bucket_read)

			// Writes a second. Default: 20.
			rateLimitQPSWrite?: number & >0 & <=1000000 @kubespray(oci_rate_limit.rate_limit_qps_write, external_oracle_ratelimiter_qps_write)

			// Writes in a burst. Default: 5.
			rateLimitBucketWrite?: int & >=1 & <=2147483647 @kubespray(oci_rate_limit.rate_limit_bucket_write, external_oracle_ratelimiter_bucket_write)

			// True lifts all four limits. From 0.8.0.
			disableRateLimiter?: bool
		}

		// Where to publish the controller's metrics in OCI Monitoring. It always
		// does so as the instance. From 0.11.0.
		metrics?: {
			// The OCID of the compartment that receives them.
			compartmentID!: kit.#Text

			// Their metric namespace.
			namespace!: kit.#Text

			// Their resource group.
			resourceGroup!: kit.#Text

			// Text to put before each metric's name.
			prefix?: string
		}

		// The short key of the region that receives metrics, such as "phx".
		// Default: the instance's. From 0.8.0.
		regionKey?: kit.#Text

		// Tags for what the controller creates. From v0.13.0.
		tags?: {
			// Tags for each new load balancer whose Service sets none.
			loadBalancer?: {
				// Free-form tags, by key.
				freeform?: [string]: string

				// Defined tags, by tag namespace and key.
				defined?: [string]: [string]: string
			}
		}
	}

	// The name of a Secret to use in place of config. It holds the cloud config as
	// cloud-provider.yaml, and with workloadIdentity.clientID also client-secret.
	existingSecret?: kit.#DNSSubdomain

	// The token exchange, for a cloud config with useWorkloadIdentity. From v1.34.1.
	workloadIdentity?: {
		// The URL of the identity domain.
		domainURL!: kit.#URL

		// The resource type to ask a token for.
		resourceType!: #Identifier

		// The OAuth client that asks. Default: none; the instance asks.
		clientID?: #Identifier

		// That client's secret.
		clientSecret?: kit.#Text @secret()
	}
}

#Identifier: =~"^[^\\s$]+$" @expect("an identifier with no spaces or dollar signs")
