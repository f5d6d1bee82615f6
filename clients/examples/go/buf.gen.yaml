version: v2
clean: true
inputs:
  - directory: ../../../protos
plugins:
  - local: [go, tool, protoc-gen-go]
    out: gen
  - local: [go, tool, protoc-gen-go-grpc]
    out: gen
