"""Plugins: discovery by name in the host process, and import and validation in a worker."""
