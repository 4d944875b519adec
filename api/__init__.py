"""The adapters: HTTP, storage and the command line."""
