"""The data types that all layers share. No module here performs I/O."""
