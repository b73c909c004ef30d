"""The driver: it runs lm-eval in the job's pod, and holds the outcome until Ebb has stored it.

It is mounted from a ConfigMap into the user's image, so it keeps to the standard library of Python 3.9 and
to relative imports.
"""
