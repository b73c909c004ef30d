"""Manifests as people save them, read as kubectl reads them, with the line of every field."""

from ebb.manifests.documents import Document, Finding
from ebb.manifests.files import read, scan

__all__ = ["Document", "Finding", "read", "scan"]
