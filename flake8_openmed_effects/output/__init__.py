"""One finding model, rendered in every format."""
