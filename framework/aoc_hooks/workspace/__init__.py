"""The workspace directory: its paths, and the formats of its files."""
