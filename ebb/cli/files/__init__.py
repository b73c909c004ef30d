"""Commands that move files to and from a cluster."""
