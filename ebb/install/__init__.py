"""Putting Ebb on a cluster, checking it there, and taking it off again."""
