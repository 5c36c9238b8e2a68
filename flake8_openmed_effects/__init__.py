"""Find every way that code can write, and hold it against a reviewed manifest."""

__version__ = "0.1.0"
