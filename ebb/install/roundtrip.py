"""Sends an event all the way round: from a served namespace to each function, then a timer and a sweep."""

import time
import uuid
from collections.abc import Sequence

from ebb.core import apis, objects
from ebb.core.apis import Ref
from ebb.core.errors import Refused
from ebb.core.well_known import FUNCTIONS
from ebb.install import resources
from ebb.install.applying import wait_for
from ebb.install.choices import Choices
from ebb.install.findings import Finding
from ebb.kube.client import Client
from ebb.runtime.probe import LABEL

_RESEND = 10  # seconds. An adapter that is still starting misses the change


def probe(client: Client, choices: Choices, timeout: float) -> Finding | None:
    """Each function signs a ConfigMap in each served namespace, and reconcile sets the catch-up timer."""
    deadline, name = time.monotonic() + timeout, f"ebb-probe-{uuid.uuid4().hex[:8]}"
    refs = [Ref(apis.CONFIG_MAP, namespace, name) for namespace in choices.namespaces or ["default"]]

    def last_sweep() -> object:
        return objects.dig(client.get(resources.LAST_SWEEP), "spec", "renewTime")

    try:
        unsigned = _await_signatures(client, refs, deadline)
    except Refused as refusal:
        return Finding(f"The probe's ConfigMap was refused: {refusal}", "Remove the cause, and try again.")
    finally:
        for ref in refs:
            client.delete(ref)
    if unsigned:
        namespace, functions = next(iter(unsigned.items()))
        return Finding(
            f"An event from namespace {namespace} did not get through {', '.join(functions)} "
            f"within {timeout:.0f} s.",
            "Fix any other link that `ebb doctor` names. Else read the logs of the source's adapter and of "
            f"the functions in {resources.NAMESPACE}, and of the Broker in {resources.EVENTING_NAMESPACE}. "
            "If only reconcile got it, see that its EBB_BROKER_URL is the Broker's address. "
            "Without Knative, see that `ebb dev` or `ebb up` is running.",
        )
    swept = last_sweep()
    if wait_for(lambda: last_sweep() != swept, deadline - time.monotonic(), interval=0.5):
        return None
    return Finding(
        f"Events from the source arrive, but a timer's tick did not within {timeout:.0f} s.",
        "Read the log of pingsource-mt-adapter in knative-eventing, and see that the functions' "
        "EBB_BROKER_URL is the Broker's address.",
    )


def _await_signatures(client: Client, refs: Sequence[Ref], deadline: float) -> dict[str, list[str]]:
    """The functions that have not signed by the deadline, by namespace."""

    def unsigned() -> dict[str, list[str]]:
        signed = {ref.namespace: objects.dig(client.get(ref), "data", default={}) for ref in refs}
        lacking = {where: [f for f in FUNCTIONS if f not in data] for where, data in signed.items()}
        return {where: functions for where, functions in lacking.items() if functions}

    while True:
        for ref in refs:
            metadata = {"name": ref.name, "namespace": ref.namespace, "labels": {LABEL: uuid.uuid4().hex}}
            client.apply(ref.api.new(ref.name, metadata=metadata))
        patience = min(_RESEND, deadline - time.monotonic())
        if wait_for(lambda: not unsigned(), patience, interval=0.5) or time.monotonic() > deadline:
            return unsigned()
