"""Takes the place of Knative Eventing and Serving on a cluster that has neither. Never for production.

It acts on the same objects and keeps the same rules, the unkind ones too: nothing is replayed, nothing is
stored, and a 2xx answer with a body that is no CloudEvent is a failure.
"""
