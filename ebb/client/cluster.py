"""The cluster and namespace that the user chose."""

import logging
import os
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from ebb.kube.client import Client

LOG = logging.getLogger("ebb")
LOG.addHandler(logging.NullHandler())


@dataclass
class Cluster:
    """Nothing is read or opened before `client` is first used."""

    kubeconfig: str | None = None
    context: str | None = None
    chosen_namespace: str | None = None
    warn: Callable[[str], None] = LOG.warning

    @cached_property
    def client(self) -> "Client":
        """A user who has no kubeconfig gets the local cluster."""
        from ebb.kube.client import Client  # slow to import, and `lint` needs none
        from ebb.local.home import Home

        has_own = (
            self.kubeconfig or os.environ.get("KUBECONFIG") or Path.home().joinpath(".kube/config").exists()
        )
        is_local = not has_own and Home.current().running()
        return Client.connect(Home.current().kubeconfig if is_local else self.kubeconfig, self.context)

    def __getstate__(self) -> dict[str, object]:
        """A copy in another process, as in a JobFailed from a pool, opens its own connection."""
        return {key: value for key, value in vars(self).items() if key != "client"}

    @property
    def namespace(self) -> str:
        return self.chosen_namespace or self.client.namespace

    def command(self, namespace: str, *words: str) -> str:
        """An `ebb` command line with the options that select this cluster and that namespace."""
        other = namespace if namespace != self.client.namespace else None
        flags = {"--kubeconfig": self.kubeconfig, "--context": self.context, "-n": other}
        return shlex.join(
            ["ebb", *words, *(word for pair in flags.items() if pair[1] for word in map(str, pair))]
        )
