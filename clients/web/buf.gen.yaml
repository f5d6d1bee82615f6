version: v2
clean: true
inputs:
  - directory: ../../protos
    exclude_paths: [../../protos/battletable/v1/bot_service.proto]
plugins:
  - local: protoc-gen-es
    out: src/gen
    opt: [target=ts]
