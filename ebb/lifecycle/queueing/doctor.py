"""What Kueue must be told before it can queue Ebb's kinds, for `ebb doctor`."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ebb.core import apis
from ebb.core.apis import Api
from ebb.core.objects import dig
from ebb.core.snapshot import Snapshot
from ebb.lifecycle.queueing import config, scope
from ebb.lifecycle.queueing.config import Config

# Whether a user may do something to an API, as a SubjectAccessReview answers it.
Allowed = Callable[[str, str, Api], bool]
_VERBS = ("get", "list", "watch")


class Finding(NamedTuple):
    problem: str
    fix: str


def examine(snapshot: Snapshot, job_apis: Sequence[Api], allowed: Allowed) -> list[Finding]:
    """Everything that is wrong. Empty where Kueue is not installed."""
    if not snapshot.serves(apis.WORKLOAD):
        return []
    kueue = config.read(snapshot)
    if kueue.document is None:
        fix = "Set kueue-namespace and kueue-config-name in ebb-config, or ask for the right to read it."
        return [Finding(f"Kueue's configuration cannot be read from {kueue.ref}", fix)]
    return [
        *(finding for api in job_apis for finding in _integration(snapshot, kueue, api)),
        *_unlabelled(snapshot, kueue),
        *_rights(snapshot, kueue, job_apis, allowed),
    ]


def _edit(kueue: Config, change: str) -> str:
    return f"In {kueue.ref}, {change}, then restart Kueue."


def _integration(snapshot: Snapshot, kueue: Config, api: Api) -> Iterator[Finding]:
    mode, external = scope.mode(snapshot.settings, api), config.external_name(api)
    setting = f"kueue-{api.kind.lower()}"
    if kueue.integrates(api):
        if mode == "own":
            change = f"replace {config.built_in_name(api)} in integrations.frameworks"
            change += f" with {external} in integrations.externalFrameworks"
            fix = f"{_edit(kueue, change)} Or set {setting} to auto in ebb-config."
            yield Finding(f"both Kueue and Ebb would manage the Workload of each {api.kind}", fix)
        return
    if mode == "yield" and config.built_in_name(api):
        fix = f"Set {setting} to auto in ebb-config."
        yield Finding(f"Ebb leaves {api.kind} to Kueue, whose own integration for it is off", fix)
    if external not in kueue.integrations("externalFrameworks"):
        problem = f"Kueue does not know {api.kind}, and may queue its children a second time"
        yield Finding(problem, _edit(kueue, f"add {external} to integrations.externalFrameworks"))


def _unlabelled(snapshot: Snapshot, kueue: Config) -> Iterator[Finding]:
    wanted = dig(kueue.document, "manageJobsWithoutQueueName") is True
    if wanted != snapshot.settings.flag("kueue-manage-unlabelled"):
        fix = f"Set kueue-manage-unlabelled to {json.dumps(wanted)} in ebb-config."
        yield Finding("Kueue and Ebb disagree on whether a job without a queue may run", fix)


def _rights(
    snapshot: Snapshot, kueue: Config, job_apis: Sequence[Api], allowed: Allowed
) -> Iterator[Finding]:
    account = (
        f"{kueue.ref.namespace}:{snapshot.settings.text('kueue-service-account', 'kueue-controller-manager')}"
    )
    for api in job_apis:
        if all(allowed(f"system:serviceaccount:{account}", verb, api) for verb in _VERBS):
            continue
        role = f"kueue-reads-{api.plural}"
        fix = (
            f"kubectl create clusterrole {role} --verb={','.join(_VERBS)} --resource={api.plural}.{api.group}"
            f" && kubectl create clusterrolebinding {role} --clusterrole={role} --serviceaccount={account}"
        )
        yield Finding(f"Kueue cannot read {api.plural}, and so refuses the pods and Jobs that they own", fix)
