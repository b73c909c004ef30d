"""Manifests from files, as the commands read them."""

from ebb import manifests


def read(paths, recursive=False):
    """Raises Rejected unless everything could be read."""
    documents, findings = manifests.scan(paths, recursive)
    if not all(finding.warning for finding in findings):
        raise manifests.Rejected(findings)
    return documents
