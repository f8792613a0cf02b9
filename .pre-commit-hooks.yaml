# A shared layer affects clusters whose files did not change, so the hooks take no file names.
# They always run, because pre-commit does not count a deleted file as changed.
- id: addgen-vet
  name: addgen vet
  description: Checks every cluster.
  entry: addgen vet
  language: golang
  always_run: true
  pass_filenames: false
- id: addgen-export
  name: addgen export
  description: Brings the exported manifests up to date, and fails if that changed them.
  entry: addgen export
  args: [-o, manifests]
  language: golang
  always_run: true
  pass_filenames: false
- id: addgen-check
  name: addgen check
  description: Checks plain Kubernetes manifests.
  entry: addgen check
  args: [.]
  language: golang
  always_run: true
  pass_filenames: false
