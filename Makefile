# build and test need only Go. e2e, lint and bench install their tools into .tools with micromamba.

.PHONY: build test race e2e lint bench dist generate

build:
	CGO_ENABLED=0 go build -trimpath -o addgen ./cmd/addgen

test:
	go test ./...

# What goroutines share: the caches of a fleet, its layers and its output.
race:
	CGO_ENABLED=1 go test -race -run 'Fleet|Formats' ./tests
	CGO_ENABLED=1 go test -race ./internal/parallel ./internal/layer/... ./internal/diff/... ./internal/output/... ./internal/pipeline ./internal/policy ./internal/chart

e2e:
	scripts/install-tools kubernetes-1.34 kubernetes-1.29 kubernetes-1.17 helm kustomize cue yaml-language-server neovim crane
	go test -tags e2e -count 1 -timeout 30m ./e2e/...

lint:
	scripts/install-tools golangci-lint cue
	go vet -tags e2e ./...
	GOLANGCI_LINT_CACHE="$(CURDIR)/.tools/golangci-lint/cache" .tools/golangci-lint/bin/golangci-lint run ./...
	.tools/cue/bin/cue fmt --check --files cue schemas instances
	.tools/cue/bin/cue vet -c=false ./cue/... ./schemas/...

# CHARTS is a directory of the public charts that docs/internals/speed.md lists, and ONLY picks parts by name.
bench: build
	scripts/install-tools helm helmfile kustomize cue
	go run ./bench -charts '$(CHARTS)' -only '$(ONLY)'

dist:
	scripts/dist

generate:
	go generate ./...
