"""What a pod's volumes need. A pod that waits for one of these shows nothing of it in its status."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ebb.core import apis, objects
from ebb.core.apis import Api, Ref
from ebb.core.errors import Blocked, Denied
from ebb.core.objects import Obj, dig
from ebb.kinds.view import View


class _Need(NamedTuple):
    api: Api
    name: object
    source: object  # the volume's source, which may make it optional or pick keys


def require(view: View, volumes: list[Obj], *of: Api, made: Collection[tuple[Api, str]] = ()) -> None:
    """Raise Blocked for the first object of these kinds that is missing, unless Ebb is about to make it."""
    if view.preview:
        return
    for volume in volumes:
        for api, name, source in _needs(volume):
            if api not in of or not isinstance(name, str) or (api, name) in made or dig(source, "optional"):
                continue
            if name and (problem := _problem(view, api, name, source)):
                raise Blocked(
                    f"{'Claim' if api == apis.CLAIM else api.kind}Missing",
                    f"waiting for {api.kind} {name} (volume {volume['name']}), which {problem}",
                    "Create it, or correct the name. The job goes on once it is there.",
                )


def _needs(volume: Obj) -> Iterator[_Need]:
    yield _Need(apis.CLAIM, dig(volume, "persistentVolumeClaim", "claimName"), {})
    yield _Need(apis.SECRET, dig(volume, "secret", "secretName"), volume.get("secret"))
    yield _Need(apis.CONFIG_MAP, dig(volume, "configMap", "name"), volume.get("configMap"))
    for part in _as_list(dig(volume, "projected", "sources")):
        yield _Need(apis.SECRET, dig(part, "secret", "name"), dig(part, "secret"))
        yield _Need(apis.CONFIG_MAP, dig(part, "configMap", "name"), dig(part, "configMap"))


def _problem(view: View, api: Api, name: str, source: object) -> str:
    try:
        found = view.snapshot.get_common(Ref(api, view.namespace, name))
    except Denied:
        return ""  # the kubelet may well be able to read it
    if found is None:
        return f"does not exist in namespace {view.namespace}"
    if api == apis.CLAIM and objects.is_terminating(found):
        return "is being deleted"
    keys = {*dig(found, "data", default={}), *dig(found, "binaryData", default={})}
    wanted = (str(dig(item, "key")) for item in _as_list(dig(source, "items")))
    return next((f"has no key {key}" for key in wanted if key not in keys), "")


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else []
