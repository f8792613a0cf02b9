# A self-managed cluster on Oracle Cloud. Its nodes authenticate as instance
# principals, so the cloud config holds no credential.
cluster:
  name: oracle
  kubernetesVersion: 1.34
  controlPlaneNodes: 3
addons:
  calico-kube-controllers:
    version: v3.31.7
    datastore: kdd
  oci-cloud-controller-manager:
    config:
      useInstancePrincipals: true
      compartment: ocid1.compartment.oc1..example
      vcn: ocid1.vcn.oc1.phx.example
      loadBalancer:
        subnet1: ocid1.subnet.oc1.phx.example
  oci-csi-driver:
    config:
      useInstancePrincipals: true
      compartment: ocid1.compartment.oc1..example
    storageClasses:
      oci-bv: {default: true}
      fast: {attachmentType: paravirtualized, vpusPerGB: 20}
