"""Kueue's own configuration, as far as an external integration has to follow it."""

from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache

from ebb import kinds
from ebb.core import apis, objects
from ebb.core.apis import Api, Ref
from ebb.core.errors import Denied
from ebb.core.objects import Obj, dig
from ebb.core.settings import Settings, parse_duration
from ebb.core.snapshot import Snapshot

KEY = "controller_manager_config.yaml"


@dataclass(frozen=True)
class Config:
    ref: Ref
    document: Obj | None  # None where it cannot be read

    def integrations(self, key: str) -> list[str]:
        entries = dig(self.document, "integrations", key)
        return [str(entry) for entry in entries] if isinstance(entries, list) else []

    def integrates(self, api: Api) -> bool:
        return built_in_name(api) in self.integrations("frameworks")

    def manages_owner(self, owner: Obj) -> bool:
        group, _, version = owner["apiVersion"].rpartition("/")
        is_built_in = f"{group}/{owner['kind'].lower()}" in self.integrations("frameworks")
        return is_built_in or f"{owner['kind']}.{version}.{group}" in self.integrations("externalFrameworks")

    def covers(self, snapshot: Snapshot, namespace: str) -> bool:
        selector = dig(self.document, "managedJobsNamespaceSelector")
        if not isinstance(selector, dict):
            return namespace not in ("kube-system", self.ref.namespace)
        return _selects(selector, objects.labels(snapshot.get(Ref(apis.NAMESPACE, "", namespace)) or {}))

    @property
    def deactivated_retention(self) -> timedelta | None:
        text = dig(self.document, "objectRetentionPolicies", "workloads", "afterDeactivatedByKueue")
        try:
            return None if text is None else parse_duration(str(text))
        except (ValueError, OverflowError):
            return None


def built_in_name(api: Api) -> str | None:
    return f"{api.group}/{api.kind.lower()}" if kinds.load(api).upstream.in_kueue else None


def external_name(api: Api) -> str:
    return f"{api.kind}.{api.version}.{api.group}"


def location(settings: Settings) -> Ref:
    namespace = settings.text("kueue-namespace", "kueue-system")
    return Ref(apis.CONFIG_MAP, namespace, settings.text("kueue-config-name", "kueue-manager-config"))


def read(snapshot: Snapshot) -> Config:
    ref = location(snapshot.settings)
    try:
        text = dig(snapshot.get_common(ref), "data", KEY)
    except Denied:
        snapshot.absorb(ref, None)  # so that it is asked for only once
        text = None
    return Config(ref, _parse(text) if text else None)


@lru_cache(maxsize=1)
def _parse(text: str) -> Obj | None:
    import yaml  # only a queued job pays for the import

    try:
        document = yaml.safe_load(text)
    except yaml.YAMLError:
        return None
    return document if isinstance(document, dict) else None


def _selects(selector: Obj, labels: dict[str, str]) -> bool:
    def holds(term: Obj) -> bool:
        value, operator = labels.get(term.get("key", "")), term.get("operator")
        matches = (
            value is not None if operator in ("Exists", "DoesNotExist") else value in term.get("values", [])
        )
        return matches == (operator in ("In", "Exists"))

    exact: Obj = selector.get("matchLabels") or {}
    return exact.items() <= labels.items() and all(map(holds, selector.get("matchExpressions") or []))
