"""Ebb on real Knative: `python -m benchmarks.knative --kubeconfig FILE`. Exits with 1 if a target is missed.

It restarts Knative's pods and makes 500 namespaces, so give it a cluster of its own, whose `lmes-pod-image`
has Python.
"""

import sys
import time
from collections.abc import Iterator
from pathlib import Path

import click

from benchmarks.knative_bursts import burst, killed_burst, killed_work
from benchmarks.knative_latency import latency
from benchmarks.knative_probe import ADAPTERS, Probe, unique_name, wait_for
from benchmarks.report import Row, Samples, Target, print_table
from ebb.core import apis, objects
from ebb.core.apis import Ref
from ebb.install import resources
from tests.support import lmeval
from tests.support.cluster import host_pod

IDLE_SECONDS = 120
MANY_NAMESPACES = 500


def idle(probe: Probe, namespace: str, _rounds: int) -> Iterator[Row]:
    probe.submit(lmeval.job("finished"), namespace)
    probe.finish("finished", namespace)
    while time.time() % 600 > 600 - 2 * IDLE_SECONDS:  # the sweep is due: it would wake reconcile
        time.sleep(1)
    probe.come_to_rest()
    before, end = set(probe.function_pods), time.monotonic() + IDLE_SECONDS
    while time.monotonic() < end:
        name = unique_name()
        probe.create(host_pod(name, "true"), namespace)
        time.sleep(5)
        probe.client.delete(Ref(apis.POD, namespace, name))
    timers = {apis.ref_of(timer) for timer in probe.client.list(apis.PING_SOURCE)} - {resources.SWEEP}
    sources = probe.client.list(resources.SOURCE, resources.NAMESPACE)
    targets = [
        Target("function pods", len(probe.function_pods - before), 0),
        Target("source adapters", len(probe.pods(ADAPTERS)), len(sources)),
        Target("pings but the sweep", len(timers), 0),
    ]
    yield Row(f"Idle for {IDLE_SECONDS} s, while other pods come and go", [], targets)
    for measure in ("rss", "working_set"):
        totals = [
            Samples(part, [sum(pod[measure] for pod in probe.memory(part).values())], "MiB")
            for part in (resources.NAMESPACE, "knative-eventing", "knative-serving")
        ]
        yield Row(f"Idle memory, {measure}", totals)


def restarts(probe: Probe, namespace: str, _rounds: int) -> Iterator[Row]:
    probe.submit(lmeval.job("survivor", seconds=20), namespace)
    ref, pod = Ref(apis.LMEVALJOB, namespace, "survivor"), Ref(apis.POD, namespace, "survivor")
    wait_for("it to run", lambda: objects.dig(probe.client.get(ref), "status", "state") == "Running")
    first, began = objects.uid(probe.client.get(pod)), time.monotonic()
    for victim in [*probe.pods(ADAPTERS), probe.dispatcher()]:
        probe.kill(victim)
    probe.finish("survivor", namespace)
    took = Samples("until it is settled", [time.monotonic() - began], "s")
    again = Target("further pods", objects.uid(probe.client.get(pod)) != first, 0)
    yield Row("The adapter and the dispatcher are killed under a job of 20 s", [took], [again])


def poison(probe: Probe, namespace: str, rounds: int) -> Iterator[Row]:
    """A webhook that nobody answers makes every write to one job fail with a 500."""
    rule = {"apiGroups": [apis.LMEVALJOB.group], "apiVersions": ["*"], "resources": ["*/*"]}
    hook = {
        "name": "poison.bench.ebb.dev",
        "rules": [rule | {"operations": ["UPDATE"]}],
        "objectSelector": {"matchLabels": {"poison": namespace}},
        "clientConfig": {"service": {"namespace": namespace, "name": "absent"}},
        "sideEffects": "None",
        "admissionReviewVersions": ["v1"],
    }
    path = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations"
    probe.client.request("POST", path, {"metadata": {"name": namespace}, "webhooks": [hook]})
    try:
        probe.submit(lmeval.job("warming"), namespace)
        probe.finish("warming", namespace)
        failures, times = probe.metric("apiserver_admission_webhook_rejection_count"), []
        for turn in range(rounds):
            bad = lmeval.job(f"bad-{turn}")
            probe.create(bad | {"metadata": bad["metadata"] | {"labels": {"poison": namespace}}}, namespace)
            time.sleep(1)
            times.append(1000 * probe.submit(lmeval.job(f"next-{turn}"), namespace))
            probe.finish(f"next-{turn}", namespace)
        failures = probe.metric("apiserver_admission_webhook_rejection_count") - failures
        if failures <= rounds:
            raise LookupError("The bad jobs' events were not failing and coming again")
    finally:
        probe.client.request("DELETE", f"{path}/{namespace}")
    samples = [Samples("the next job's pod", times, "ms"), Samples("failed writes", [failures], "")]
    yield Row("Beside jobs that fail on every delivery", samples, [Target("seconds", max(times) / 1000, 2)])


def new_namespaces(probe: Probe, _namespace: str, _rounds: int) -> Iterator[Row]:
    times, names = [], [unique_name() for _ in range(20)]
    for turn, name in enumerate(names):
        if turn % 5 == 0:
            probe.come_to_rest()
        else:
            time.sleep(turn % 5)  # to meet the adapter at each stage of the previous restart
        probe.new_namespace(name)
        times.append(probe.submit(lmeval.plain_job(), name))
        probe.client.delete(Ref(apis.LMEVALJOB, name, "eval"))
    for name in names:
        probe.delete_namespace(name)
    slowest = Target("the slowest, in seconds", max(times), 60)
    yield Row("A job with its new namespace, to schedulable pod", [Samples("", times, "s")], [slowest])


def watches(probe: Probe, _namespace: str, _rounds: int) -> Iterator[Row]:
    def count() -> Samples:
        probe.wait_for_catch_up()
        total = probe.metric("apiserver_longrunning_requests", verb="WATCH")
        return Samples(f"{len(probe.client.list(apis.NAMESPACE))} namespaces", [total], "")

    few = count()
    for _ in range(MANY_NAMESPACES - len(probe.client.list(apis.NAMESPACE))):
        probe.new_namespace(unique_name())
    many = count()
    more = Target("further watches", many.median - few.median, 0)
    yield Row("Watches in the whole cluster", [few, many], [more])


_PARTS = (latency, burst, killed_burst, killed_work, idle, restarts, poison, new_namespaces, watches)
PARTS = {part.__name__: part for part in _PARTS}


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(list(PARTS)))
@click.option("--kubeconfig", required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--rounds", type=click.IntRange(min=1), default=5, help="Samples for each latency.")
def main(parts: tuple[str, ...], kubeconfig: Path, rounds: int) -> None:
    probe, rows = Probe(kubeconfig), []
    with probe.namespace() as namespace:
        probe.create(lmeval.stand_in(), namespace)
        for part in parts or PARTS:
            click.echo(f"Measuring {part}", err=True)
            rows += (measured := list(PARTS[part](probe, namespace, rounds)))
            print_table(measured)
    sys.exit(not all(target.met for row in rows for target in row.targets))


if __name__ == "__main__":
    main()
