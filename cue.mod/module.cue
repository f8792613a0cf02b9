module: "addgen.dev/addgen"
language: version: "v0.16.0"
