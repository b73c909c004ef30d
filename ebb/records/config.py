"""The settings that say where results go."""

import base64

from ebb.core import apis, objects, quantities, settings
from ebb.core.apis import Ref
from ebb.core.objects import Obj
from ebb.core.settings import Settings
from ebb.core.snapshot import Snapshot
from ebb.driver import layout

STORE_SECRET = Ref(apis.SECRET, settings.NAMESPACE, "ebb-results-store")


def store_url(config: Settings) -> str:
    return config.text("results-store").rstrip("/")


def store_folder(config: Settings, job: Obj, run: int) -> str:
    return f"{store_url(config)}/{objects.namespace(job)}/{objects.name(job)}/{objects.uid(job)}/run{run}"


def store_options(snapshot: Snapshot) -> dict[str, str]:
    """The Secret's keys, as options of the store's client. Without it, requests go unsigned."""
    data = objects.dig(snapshot.get(STORE_SECRET), "data", default={})
    return {key.lower(): base64.b64decode(value).decode().strip() for key, value in data.items()}


def store_limit(config: Settings) -> int:
    return config.parsed("results-store-limit", 512 * 2**20, _size)


def config_map_limit(config: Settings) -> int:
    """Never much: the bytes pass through a function's memory and stay in etcd."""
    return min(config.parsed("results-configmap-limit", layout.BUNDLE_LIMIT, _size), 16 * 2**20)


def journal_limit(config: Settings) -> int:
    """Of a run's answers, before compression. 0 switches journals off."""
    return min(config.parsed("lmes-journal-limit", layout.JOURNAL_LIMIT, _size), 128 * 2**20)


def log_limit(config: Settings) -> int:
    """Of a run's logs in the namespace, compressed. They are in one object."""
    return min(config.parsed("history-log-limit", 512 * 1024, _size), 700 * 1024)


def saves_logs(config: Settings) -> bool:
    return bool(log_limit(config) or store_url(config))


def history_limit(config: Settings) -> int:
    """Of a namespace's history in etcd, which takes 2 GiB in all by default."""
    return config.parsed("history-limit", 128 * 2**20, _size)


def amount(size: int) -> str:
    return f"{size / 2**20:.1f} MiB" if size >= 2**20 else f"{size / 2**10:.1f} KiB"


def _size(text: str) -> int:
    if (size := quantities.parse(text)) < 0:
        raise ValueError("must not be negative")
    return int(size)
