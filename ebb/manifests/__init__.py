"""Manifests as people save them, read as kubectl reads them, with the line of every field."""

from ebb.manifests.documents import Document, Finding, Rejected
from ebb.manifests.files import scan
from ebb.manifests.writing import dump

__all__ = ["Document", "Finding", "Rejected", "dump", "scan"]
