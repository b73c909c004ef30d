"""One file of certificates for every HTTPS client: the public roots and the cluster's own authorities."""

from __future__ import annotations

import importlib.util
import ssl
from collections.abc import Mapping
from pathlib import Path

# Each of these replaces its client's roots rather than adding to them.
VARIABLES = ("REQUESTS_CA_BUNDLE", "SSL_CERT_FILE", "CURL_CA_BUNDLE")
_SYSTEM_ROOTS = ("/etc/ssl/certs/ca-certificates.crt", "/etc/pki/tls/certs/ca-bundle.crt")


def certificates(env: Mapping[str, str], *bundles: str) -> bytes:
    paths = [*_public_roots(), *(env.get(name, "") for name in VARIABLES), *bundles]
    files = dict.fromkeys(Path(path).resolve() for path in paths if path)
    return b"\n".join(file.read_bytes() for file in files if file.is_file())


def _public_roots() -> list[str]:
    certifi = importlib.util.find_spec("certifi")
    bundled = [str(Path(certifi.origin).with_name("cacert.pem"))] if certifi and certifi.origin else []
    return [*bundled, ssl.get_default_verify_paths().openssl_cafile, *_SYSTEM_ROOTS]
