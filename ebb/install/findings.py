"""What a check of an installation has found."""

from collections.abc import Iterable
from typing import NamedTuple

REINSTALL = "Run `ebb install` again."


class Finding(NamedTuple):
    problem: str
    remedy: str
    broken: bool = True  # else a warning


def describe(findings: Iterable[Finding]) -> str:
    return "\n".join(f"- {finding.problem}\n  {finding.remedy}" for finding in findings)
