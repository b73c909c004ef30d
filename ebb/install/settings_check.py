"""Reads every setting as the functions would, to find bad values and keys that nothing reads."""

import difflib
from collections.abc import Iterator, Mapping
from inspect import getmembers

from ebb import kinds
from ebb.core.formats import is_namespace
from ebb.core.settings import CONFIG_NAME, Settings
from ebb.install.findings import REINSTALL, Finding
from ebb.kinds.lmevaljob import policy
from ebb.kinds.modeltraining.config import Config
from ebb.lifecycle.queueing import scope
from ebb.records import config as records

# Keys that are read where they are used. A test holds these lists to the source.
_FLAGS = (
    "lmes-allow-online",
    "lmes-allow-code-execution",
    "lmes-online-by-default",
    "lmes-detect-device",
    *policy.SWITCHES.values(),
    "mpi-ttl-deletes-job",
    "kueue-manage-unlabelled",
)
_TEXTS = (
    "gang-scheduling",
    "pytorch-init-container-image",
    "otlp-endpoint",
    "kueue-namespace",
    "kueue-config-name",
    "kueue-service-account",
    "lmes-driver-image",  # upstream's. It is unused, and comes along when upstream's settings are copied
)


def read_all(data: Mapping[str, str]) -> Settings:
    settings = Settings(data, log=False)
    training = Config(settings)
    getmembers(settings), getmembers(training)  # this reads each of their properties
    for gpu in (False, True):
        training.pools(gpu), training.tolerations(gpu)
    for read in (policy.image, policy.driver_port, policy.pod_defaults, policy.pod_env):
        read(settings)
    policy.batch_size(None, settings)
    records.store_url(settings), records.store_limit(settings), records.config_map_limit(settings)
    records.journal_limit(settings), records.history_limit(settings), records.log_limit(settings)
    for api in kinds.JOB_APIS:
        scope.mode(settings, api)
    for key in _FLAGS:
        settings.flag(key)
    for key in _TEXTS:
        settings.text(key)
    return settings


def findings(data: Mapping[str, str]) -> Iterator[Finding]:
    settings = read_all(data)
    edit = f"`kubectl -n ebb-system edit configmap {CONFIG_NAME}`"
    for key, fault in settings.faults.items():
        yield Finding(f"The setting {key} is ignored: {fault}.", f"Correct it with {edit}.")
    unknown = {
        "kinds": [
            word for word in settings.kinds if word not in {api.kind.lower() for api in kinds.JOB_APIS}
        ],
        "namespaces": [word for word in settings.namespaces if not is_namespace(word)],
    }
    for key, words in unknown.items():
        if words:
            yield Finding(f"The setting {key} lists {', '.join(words)}, which matches nothing.", REINSTALL)
    for key in sorted(data.keys() - settings.asked):
        likely = difflib.get_close_matches(key, settings.asked, n=1, cutoff=0.75)
        remedy = f"Did you mean {likely[0]}?" if likely else f"Remove it with {edit}."
        yield Finding(f"{key} in {CONFIG_NAME} is not a setting.", remedy, broken=False)
