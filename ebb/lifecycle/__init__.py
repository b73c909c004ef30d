"""The life cycle that all kinds share. Observed objects and the time go in; writes come out."""
