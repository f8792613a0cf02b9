# A shared layer affects clusters whose files did not change, so the hooks take no file names.
- id: addgen-vet
  name: addgen vet
  description: Checks every cluster.
  entry: addgen vet
  language: golang
  files: \.(cue|ya?ml|json)$
  pass_filenames: false
- id: addgen-export
  name: addgen export
  description: Brings the exported manifests up to date, and fails if that changed them.
  entry: addgen export
  args: [-o, manifests]
  language: golang
  files: \.(cue|ya?ml|json)$
  pass_filenames: false
