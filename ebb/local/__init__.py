"""The local cluster and the relay. Nothing in production imports this package."""
