"""The ConfigMap `ebb-config`. A bad value is logged, and the built-in one stays."""

import json
import logging
import os
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Any, TypeVar

import durationpy

from ebb.core import formats

NAMESPACE = os.environ.get("EBB_NAMESPACE", "ebb-system")
CONFIG_NAME = "ebb-config"

T = TypeVar("T")
_log = logging.getLogger("ebb")
_FLAGS = dict.fromkeys(("1", "t", "T", "true", "TRUE", "True"), True)
_FLAGS |= dict.fromkeys(("0", "f", "F", "false", "FALSE", "False"), False)
# The form of each key that `text` or `words` reads. A bad name in a pod would fail its job.
_FORMS = {
    "tools-image": formats.image,
    "pytorch-init-container-image": formats.image,
    "lmes-pod-image": formats.image,
    "lmes-pod-service-account": formats.name,
    "lmes-pod-image-pull-secrets": formats.name,
    "training.serviceAccount": formats.name,
    "training.outputConnectionID": formats.name,
    "training.toolchainIntegrationNamespace": formats.namespace,
    "connection.namespace": formats.namespace,
    "common.resourceGpuName": formats.resource,
    "gang-scheduling": formats.name,
    "cluster-domain": lambda text: formats.name(text.removesuffix(".")),
    "kueue-namespace": formats.namespace,
    "kueue-config-name": formats.name,
    "kueue-service-account": formats.name,
    "restore-labels": formats.label_key,
    "results-store": formats.bucket,
    "otlp-endpoint": formats.endpoint,
}


def parse_duration(text: str) -> timedelta:
    """A duration as Go spells it, such as `1h30m`, or in days, such as `7d`. Raises ValueError."""
    if (span := durationpy.from_str(text)) < timedelta():
        raise ValueError("a duration must not be negative")
    return span


def parse_count(text: str) -> int:
    if (count := int(text)) < 0:
        raise ValueError("a count must not be negative")
    return count


def parse_flag(text: str) -> bool:
    if text not in _FLAGS:
        raise ValueError("expected true or false")
    return _FLAGS[text]


def _split(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _parse_document(text: str) -> Any:
    try:
        return json.loads(text)
    except ValueError:
        import yaml  # only those who write YAML here pay for the import

        try:
            return yaml.safe_load(text)
        except yaml.YAMLError:
            raise ValueError("expected YAML or JSON") from None


class Settings:
    """Typed access by key. Each kind names its own keys; those of the life cycle are the properties."""

    def __init__(self, data: Mapping[str, str] | None = None, log: bool = True) -> None:
        self.data = data or {}
        self.faults: dict[str, str] = {}
        self.asked: set[str] = set()
        self._logs = log

    def parsed(self, key: str, default: T, parse: Callable[[str], T]) -> T:
        self.asked.add(key)
        text = self.data.get(key, "").strip()
        if not text:
            return default
        try:
            return parse(text)
        except (ValueError, OverflowError) as error:
            if self._logs and key not in self.faults:
                _log.warning("%s in %s is ignored: %s", key, CONFIG_NAME, error)
            self.faults[key] = str(error)
            return default

    def text(self, key: str, default: str = "") -> str:
        return self.parsed(key, default, _FORMS.get(key, str))

    def flag(self, key: str, default: bool = False) -> bool:
        return self.parsed(key, default, parse_flag)

    def number(self, key: str, default: int) -> int:
        return self.parsed(key, default, int)

    def duration(self, key: str, default: timedelta) -> timedelta:
        return self.parsed(key, default, parse_duration)

    def words(self, key: str) -> list[str]:
        return self.parsed(key, [], lambda text: list(map(_FORMS.get(key, str), _split(text))))

    def choice(self, key: str, default: str, *others: str) -> str:
        def parse(text: str) -> str:
            if text != default and text not in others:
                raise ValueError(f"expected one of {', '.join((default, *others))}")
            return text

        return self.parsed(key, default, parse)

    def document(self, key: str, default: T, check: Callable[[T], T] = lambda value: value) -> T:
        """A YAML or JSON value of the same type as `default`. `check` may raise ValueError."""

        def parse(text: str) -> T:
            value = _parse_document(text)
            if not isinstance(value, type(default)):
                raise ValueError(f"expected a {'list' if isinstance(default, list) else 'mapping'}")
            return check(value)

        return self.parsed(key, default, parse)

    def _scope(self, key: str) -> list[str]:
        """Without the key, as when the ConfigMap was deleted, the function's Service says what it serves."""
        words = self.words(key)
        return words if key in self.data else _split(os.environ.get(f"EBB_{key.upper()}", ""))

    @property
    def kinds(self) -> list[str]:
        """The kinds that Ebb serves, in lower case. Empty means all."""
        return [word.lower() for word in self._scope("kinds")]

    @property
    def namespaces(self) -> list[str]:
        """The namespaces that Ebb serves. Empty means all."""
        return self._scope("namespaces")

    @property
    def poll_interval(self) -> timedelta:
        """Zero unless an operator has chosen one."""
        return self.duration("lmes-pod-checking-interval", timedelta())

    @property
    def disruption_retries(self) -> int:
        return self.parsed("disruption-retries", 10, parse_count)

    @property
    def pod_security_default(self) -> str:
        """The level that the cluster enforces where a namespace has no label. No API tells it."""
        return self.choice("pod-security-default", "privileged", "baseline", "restricted")

    @property
    def restore_labels(self) -> list[str]:
        """The labels that backup tools put on what they restore."""
        return ["velero.io/restore-name", *self.words("restore-labels")]

    @property
    def tools_image(self) -> str:
        """Ebb's own image, for the steps that move code, data and results."""
        return self.text("tools-image", os.environ.get("EBB_TOOLS_IMAGE", "ebb://tools"))

    @property
    def cluster_domain(self) -> str:
        return self.text("cluster-domain", "cluster.local")

    def serves(self, kind: str, namespace: str) -> bool:
        """An empty kind or namespace stands for any."""
        return (not self.kinds or not kind or kind.lower() in self.kinds) and (
            not self.namespaces or not namespace or namespace in self.namespaces
        )
