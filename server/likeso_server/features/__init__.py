"""The handlers. Each module has a `register` that adds its own to a server."""
