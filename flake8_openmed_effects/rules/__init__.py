"""Facts and manifest in, findings out."""
