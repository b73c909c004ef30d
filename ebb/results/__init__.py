"""Getting an evaluation's files out of its pod, keeping them, and reading them back."""
