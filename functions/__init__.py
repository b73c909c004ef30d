"""The four CloudEvent functions. None imports another."""
