"""`python -m ebb.install.generate` writes the parts of eventing/ that follow from the registry of kinds."""

import json
import re

import yaml

from ebb import kinds
from ebb.core import objects, paths
from ebb.core.apis import Api
from ebb.core.objects import Obj

DIRECTORY = paths.EVENTING / "crds"
_HEADER = "# Written by `python -m ebb.install.generate` from the models in ebb/kinds.\n"
_EACH_KIND = re.compile(r"(.*# each kind\n)(?:.*# each kind\n)*")


def files(crds: list[Obj]) -> dict[str, str]:
    documents = {f"{objects.name(crd)}.yaml": crd for crd in crds}
    documents["kustomization.yaml"] = {
        "apiVersion": "kustomize.config.k8s.io/v1beta1",
        "kind": "Kustomization",
        "resources": sorted(documents),
    }
    # Through JSON, so that a schema used twice is written twice and not as a YAML alias.
    return {
        name: _HEADER + yaml.safe_dump(json.loads(json.dumps(document)), sort_keys=False, width=110)
        for name, document in documents.items()
    }


def for_each_kind(manifest: str) -> str:
    """In a run of lines that end in `# each kind`, the first kind's is the pattern for the others."""
    first = kinds.JOB_APIS[0]

    def line(pattern: str, api: Api) -> str:
        for part in ("api_version", "group", "kind", "plural"):
            pattern = pattern.replace(getattr(first, part), getattr(api, part))
        return pattern

    return _EACH_KIND.sub(lambda run: "".join(line(run[1], api) for api in kinds.JOB_APIS), manifest)


def write(crds: list[Obj]) -> None:
    wanted = files(crds)
    for name, text in wanted.items():
        (DIRECTORY / name).write_text(text, encoding="utf-8")
    for path in DIRECTORY.glob("*.yaml"):
        if path.name not in wanted:
            path.unlink()
    for path in paths.EVENTING.rglob("*.yaml"):
        path.write_text(for_each_kind(path.read_text(encoding="utf-8")), encoding="utf-8")


if __name__ == "__main__":
    write(kinds.crds())
