"""The Battle Table protocol: the .proto files and the stubs generated from them."""
