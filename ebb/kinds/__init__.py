"""The registry. A kind's module `kind` defines KIND, and is imported when it is first asked for."""

from __future__ import annotations

from importlib import import_module
from typing import TYPE_CHECKING

from ebb.core import apis
from ebb.core.apis import Api
from ebb.core.objects import Obj

if TYPE_CHECKING:
    from ebb.kinds.base import Kind

JOB_APIS = (apis.LMEVALJOB, apis.TRAINJOB, apis.MPIJOB, apis.PYTORCHJOB, apis.MODELTRAINING)

# Upstream's operators left these behind, and nobody else will take them off.
ABANDONED_FINALIZERS = {
    apis.LMEVALJOB: "trustyai.opendatahub.io/lmes-finalizer",
    apis.TRAINING_RUNTIME: "trainer.kubeflow.org/resource-in-use",
    apis.CLUSTER_TRAINING_RUNTIME: "trainer.kubeflow.org/resource-in-use",
}


def load(api: Api) -> Kind:
    kind: Kind = import_module(f"{__name__}.{api.kind.lower()}.kind").KIND
    return kind


def named(word: str) -> Api | None:
    """The job API that a user means by a kind or its plural, in any case, with or without its group."""
    for api in JOB_APIS:
        if word.lower().removesuffix(f".{api.group}") in (api.kind.lower(), api.plural):
            return api
    return None


def crds(job_apis: tuple[Api, ...] = JOB_APIS) -> list[Obj]:
    return [definition.crd() for api in job_apis for definition in load(api).definitions]
