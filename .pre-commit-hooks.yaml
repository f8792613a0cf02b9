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
  description: Brings the exported manifests up to date, and fails if they are not staged.
  # pre-commit notices only changes to tracked files, so Git is asked for new ones under the paths among the arguments.
  entry: >-
    sh -c 'addgen export "$@" && ! git ls-files --others --exclude-standard -- "$@" | sed "s/^/not staged: /" | grep .' addgen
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
