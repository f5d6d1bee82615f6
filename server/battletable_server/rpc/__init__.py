"""The gRPC handlers. They only translate between messages and commands."""
