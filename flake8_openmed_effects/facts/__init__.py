"""One file in, plain cacheable records out. Knows no manifest and no other file."""
