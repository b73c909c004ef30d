"""Upstream's CRDs and samples, read in place where they are at hand."""

import os
from pathlib import Path

import pytest
import yaml

ROOT = Path(os.environ.get("EBB_UPSTREAM", Path(__file__).resolve().parents[3] / "shared" / "upstream"))
needed = pytest.mark.skipif(not ROOT.is_dir(), reason="upstream's manifests are not here; set EBB_UPSTREAM")


def files(pattern):
    """Empty only without upstream. With it, a pattern that matches nothing is a mistake."""
    found = sorted(ROOT.glob(pattern))
    assert found or not ROOT.is_dir(), f"{ROOT} has no {pattern}"
    return found


def documents(path):
    """The documents of one file, given whole or below the root. Skips the test without upstream."""
    if not ROOT.is_dir():
        pytest.skip("upstream's manifests are not here; set EBB_UPSTREAM")
    return [doc for doc in yaml.load_all((ROOT / path).read_text(), Loader=yaml.CSafeLoader) if doc]


def crds(pattern):
    """Without their descriptions, which are most of their size and of what they cost an API server."""
    return [_undescribed(crd) for path in files(pattern) for crd in documents(path)]


def _undescribed(value):
    if isinstance(value, dict):
        kept = (key for key in value if key != "description" or not isinstance(value[key], str))
        return {key: _undescribed(value[key]) for key in kept}
    return list(map(_undescribed, value)) if isinstance(value, list) else value
