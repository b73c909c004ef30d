"""Replacing the ebb:// references in manifests with images pinned by digest."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.images.build import build
from ebb.images.options import BuildOptions
from ebb.images.recipes import SCHEME, recipe_named


def resolve(documents: Iterable[Obj], options: BuildOptions) -> list[Obj]:
    """Build and push each image that the documents name, and return them pinned."""
    documents = list(documents)
    names = sorted({recipe_named(reference).name for reference in _references(documents)})
    images = {name: options.prebuilt.get(name) or build(name, options, push=True) for name in names}
    return pin(documents, images, options.pull_secrets)


def pin(documents: Iterable[Obj], images: Mapping[str, str], pull_secrets: Iterable[str] = ()) -> list[Obj]:
    """Copies of the documents, with these images, by name, in place of the references."""
    secrets = [{"name": name} for name in dict.fromkeys(pull_secrets)]

    def pinned(value: Any) -> Any:
        if isinstance(value, list):
            return [pinned(item) for item in value]
        if isinstance(value, dict):
            copy = {key: pinned(item) for key, item in value.items()}
            if secrets and any(_references(value.get("containers"))):
                present = copy.get("imagePullSecrets") or []
                copy["imagePullSecrets"] = present + [dict(new) for new in secrets if new not in present]
            return copy
        if not _is_reference(value):
            return value
        if (name := value.removeprefix(SCHEME)) not in images:
            raise EbbError(f"No image was given for {value}.")
        return images[name]

    return [pinned(document) for document in documents]


def _is_reference(value: object) -> bool:
    return isinstance(value, str) and value.startswith(SCHEME) and len(value.split()) == 1


def _references(value: Any) -> Iterator[str]:
    if _is_reference(value):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _references(item)
