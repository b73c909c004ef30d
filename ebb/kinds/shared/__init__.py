"""Parts that more than one kind is built from."""
