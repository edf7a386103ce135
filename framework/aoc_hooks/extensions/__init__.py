"""The built-in extensions. The core imports none of them, and reaches them through hooks."""
