"""`make bench`: one table from one run on the local cluster. Exits with 1 if a target is missed."""

import os
import platform
import sys
import traceback
from dataclasses import replace
from importlib import import_module

import click

from benchmarks.report import Row, print_table
from benchmarks.rig import QUICK, Sizes

# Each is a module of this package with `measure(sizes) -> list[Row]`.
PARTS = (
    "cold_start",
    "latency",
    "cost",
    "burst",
    "sweep",
    "large_job",
    "history",
    "listing",
    "manifests",
    "polling",
    "polling_harness",
    "journal",
    "journal_size",
    "report_page",
)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
@click.option("--quick", is_flag=True, help="Tiny sizes, to see that it runs. The figures mean little.")
@click.option("--rounds", type=click.IntRange(min=1), help="Samples for each latency.")
def main(parts: tuple[str, ...], quick: bool, rounds: int | None) -> None:
    """Measure Ebb beside Kubernetes' Job controller and a minimal kopf operator. Keep the machine idle."""
    sizes = QUICK if quick else Sizes()
    sizes = replace(sizes, rounds=rounds or sizes.rounds)
    load = os.getloadavg()[0]
    rows: list[Row] = []
    failed = []
    for part in parts or PARTS:
        click.echo(f"Measuring {part}", err=True)
        try:
            measured = import_module(f"benchmarks.{part}").measure(sizes)
            print_table(measured, sys.stderr)  # so that a run which is cut short leaves its figures
            rows += measured
        except Exception:  # the other parts took minutes, so their figures are still printed
            traceback.print_exc()
            failed.append(part)
    print_table(rows)
    machine = f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}"
    click.echo(
        f"{machine}; load {load:.1f} at the start. (relay): events went through it, not through Knative."
    )
    if failed:
        click.echo(f"Could not be measured: {', '.join(failed)}")
    sys.exit(bool(failed) or not all(target.met for row in rows for target in row.targets))


if __name__ == "__main__":
    main()
