"""Where the API server is, and how to be known to it.

Importing the kubernetes package is half of a cold start, so the plain case, a token and an authority, is read
here. Every other kubeconfig, and any use of a proxy, is the package's.
"""

import base64
import json
import os
import socket
import ssl
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import urllib3

from ebb.objects import Obj

POOL_SIZE = 32
_SERVICE_ACCOUNT = Path("/var/run/secrets/kubernetes.io/serviceaccount")
# Probes let a watch notice a peer that is gone, and keep a load balancer from dropping it.
_KEEP_ALIVE = [(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)] + [
    (socket.IPPROTO_TCP, getattr(socket, name), 30)
    for name in ("TCP_KEEPIDLE", "TCP_KEEPINTVL")
    if hasattr(socket, name)
]


@dataclass(frozen=True)
class Access:
    host: str
    namespace: str
    pool: urllib3.PoolManager
    authorization: Callable[[], str]  # the header, if any. Asked for each call, since tokens are rotated
    websocket_options: Callable[[str], dict[str, Any]]  # for a URL


def find(kubeconfig: str | os.PathLike[str] | None, context: str | None) -> Access:
    path = os.fspath(kubeconfig) if kubeconfig else os.environ.get("KUBECONFIG")
    in_pod = not path and not context and (_SERVICE_ACCOUNT / "token").exists()
    path = path or "~/.kube/config"
    if not any(os.environ.get(name) for name in ("https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY")):
        try:
            return _of_pod() if in_pod else _of_plain_kubeconfig(Path(path).expanduser(), context)
        except (OSError, ValueError, LookupError, TypeError, AttributeError, RuntimeError):
            pass  # the package reads it, or says what is wrong
    from ebb.kube import kubeconfig as package

    return package.of_pod(_pod_namespace()) if in_pod else package.of_file(path, context)


def _pod_namespace() -> str:
    return (_SERVICE_ACCOUNT / "namespace").read_text().strip()


def _of_pod() -> Access:
    host, port = os.environ["KUBERNETES_SERVICE_HOST"], os.environ["KUBERNETES_SERVICE_PORT"]
    server = f"https://[{host}]:{port}" if ":" in host else f"https://{host}:{port}"
    authority = (_SERVICE_ACCOUNT / "ca.crt").read_text()
    return _plain(server, _pod_namespace(), authority, (_SERVICE_ACCOUNT / "token").read_text)


def _of_plain_kubeconfig(path: Path, context_name: str | None) -> Access:
    document = json.loads(path.read_bytes())

    def named(section: str, name: str) -> Obj:
        (entry,) = (entry[section] for entry in document[f"{section}s"] if entry["name"] == name)
        return dict(entry)

    context = named("context", context_name or document["current-context"])
    cluster, user = named("cluster", context["cluster"]), named("user", context["user"])
    if cluster.keys() != {"server", "certificate-authority-data"} or user.keys() != {"token"}:
        raise ValueError("it says more than is read here")
    if not cluster["server"].startswith("https://"):
        raise ValueError("it has no TLS")
    authority, token = base64.b64decode(cluster["certificate-authority-data"]).decode(), user["token"].strip()
    return _plain(cluster["server"], context.get("namespace") or "default", authority, lambda: token)


def _plain(server: str, namespace: str, authority: str, token: Callable[[], str]) -> Access:
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.load_verify_locations(cadata=authority)
    options = [*urllib3.connection.HTTPConnection.default_socket_options, *_KEEP_ALIVE]
    pool = urllib3.PoolManager(maxsize=POOL_SIZE, ssl_context=tls, socket_options=options)
    return Access(
        server.rstrip("/"),
        namespace,
        pool,
        lambda: f"Bearer {token().strip()}",
        lambda _url: {"sslopt": {"context": tls}},
    )
