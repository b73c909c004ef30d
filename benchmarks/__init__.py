"""Measurements of Ebb beside its peers. See `python -m benchmarks --help`."""
