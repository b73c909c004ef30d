"""ODAHU's REST documents (`kind`, `id`, `spec`) as manifests."""

import base64

from ebb import apis
from ebb.errors import Fault, Invalid
from ebb.objects import Obj

_APIS = {api.kind: api for api in (apis.MODELTRAINING, apis.TOOLCHAIN, apis.CONNECTION)}
_ENCODED = ("password", "keyID", "keySecret", "publicKey")
_FLAGS = ("vital", "suspend")
_SERVERS_OWN = ("id", "status", "createdAt", "updatedAt")


def is_document(document: object) -> bool:
    return (
        isinstance(document, dict)
        and "apiVersion" not in document
        and "id" in document
        and str(document.get("kind")) in _APIS
    )


def convert(document: Obj) -> Obj:
    """Raises Invalid. Load numbers as text where that is possible: `1.10` is another version than `1.1`."""
    spec = _as_text(document.get("spec"))
    if isinstance(spec, dict):
        for key in _FLAGS:
            if str(spec.get(key)).lower() in ("true", "false"):
                spec[key] = spec[key].lower() == "true"
        if document["kind"] == apis.CONNECTION.kind:
            spec |= _decoded(spec)
    others = {key: value for key, value in document.items() if key not in _SERVERS_OWN}
    return others | _APIS[document["kind"]].new(str(document["id"] or ""), spec=spec)


def _as_text(value: object) -> object:
    """Apart from two flags, every scalar of these three kinds is a string."""
    if isinstance(value, dict):
        return {str(key): _as_text(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_as_text(item) for item in value]
    if isinstance(value, bool):
        return str(value).lower()
    return None if value is None else str(value)


def _decoded(spec: Obj) -> Obj:
    plain, faults = {}, []
    for key in _ENCODED:
        if spec.get(key) == "*****":
            faults.append(Fault(f"spec.{key}", "was masked by ODAHU's server; put the real value in base64"))
        elif isinstance(spec.get(key), str):
            try:
                plain[key] = base64.b64decode("".join(spec[key].split()), validate=True).decode()
            except ValueError:
                faults.append(Fault(f"spec.{key}", "must be base64 in an ODAHU document"))
    if faults:
        raise Invalid(faults)
    return plain
