"""Installing on a cluster without Knative, where the relay runs the functions."""

from collections.abc import Mapping
from pathlib import Path

from ebb.core import apis, objects
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.install import knative, manifests, resources, standins
from ebb.install.applying import Applier, upgraded_choices
from ebb.install.choices import Choices
from ebb.kube.client import Client
from ebb.local.addresses import HOST_IMAGE


def install_local(kubeconfig: Path, settings: Mapping[str, str] | None = None) -> None:
    """Install on the local cluster, or bring it up to date. Only the API server needs to be running."""
    client = Client.connect(kubeconfig)
    install_for_relay(Applier(client), upgraded_choices(client), settings or {}, job_image=HOST_IMAGE)


def install_for_relay(
    applier: Applier, choices: Choices, settings: Mapping[str, str], job_image: str | None = None
) -> None:
    """`job_image` takes the place of the images in TrainJob's runtimes."""
    client = applier.client
    for api in resources.KNATIVE:
        if (crd := client.get(resources.crd_of(api))) and not standins.is_stand_in(crd):
            raise EbbError(
                f"This cluster has Knative ({objects.name(crd)}), which would act on the same objects as "
                "the relay. Use `ebb install` here."
            )
    documents = manifests.render(choices)
    config = next(filter(apis.CONFIG_MAP.describes, documents))
    # Nothing is built here, so the image of the tools stays whichever the user set.
    earlier = objects.dig(client.get(resources.CONFIG), "data", "tools-image")
    config["data"]["tools-image"] = earlier or job_image or config["data"]["tools-image"]
    runtimes = manifests.runtimes() if apis.TRAINJOB in choices.kinds else []
    if job_image:
        _replace_images(runtimes, job_image)
    knative.apply(applier, choices, [*standins.crds(), *documents], runtimes, settings)


def function_processes(kubeconfig: Path) -> dict[str, list[int]]:
    """The ids of the processes that the relay runs now, by function."""
    services = Client.connect(kubeconfig).list(resources.FUNCTION, resources.NAMESPACE)
    return {objects.name(service): _process_ids(service) for service in services}


def _process_ids(service: Obj) -> list[int]:
    listed = objects.dig(service, "status", "annotations", resources.PROCESSES, default="")
    return [int(word) for word in listed.split(",") if word]


def _replace_images(value: object, image: str) -> None:
    if isinstance(value, dict) and "image" in value:
        value["image"] = image
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _replace_images(item, image)
