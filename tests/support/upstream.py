"""Upstream's CRDs and samples, read in place where they are at hand."""

import os
from pathlib import Path

import pytest
import yaml

ROOT = Path(os.environ.get("EBB_UPSTREAM", Path(__file__).resolve().parents[3] / "shared" / "upstream"))
needed = pytest.mark.skipif(not ROOT.is_dir(), reason="upstream's manifests are not here; set EBB_UPSTREAM")


def files(pattern):
    return sorted(ROOT.glob(pattern))


def documents(path):
    """The documents of one file, given whole or below the root. Skips the test where there is none."""
    if not (ROOT / path).is_file():
        pytest.skip("upstream's manifests are not here; set EBB_UPSTREAM")
    return [doc for doc in yaml.load_all((ROOT / path).read_text(), Loader=yaml.CSafeLoader) if doc]
