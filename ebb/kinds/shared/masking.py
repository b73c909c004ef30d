"""A container's output may hold the values of its Secrets. This is its only way into a message."""

import base64
import json
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from typing import Any
from urllib.parse import quote

from ebb.core import apis, diagnosis, objects, well_known
from ebb.core.diagnosis import Trouble
from ebb.core.errors import Denied
from ebb.core.objects import Obj, dig
from ebb.driver import layout, logins
from ebb.kinds.shared import hostfile
from ebb.kinds.view import View
from ebb.records import credentials

_MASK = "***"
_REFERENCES = ("secretKeyRef", "secretRef", "secret")
_DATA = {"f:data", "f:stringData"}
_SHORT = 4  # a shorter value is masked only as a whole word


@dataclass(frozen=True)
class Masker:
    """For text that may be cut at either end. Its lines keep their number. Each form costs a search."""

    forms: list[str]

    def __call__(self, text: str) -> str:
        spans = (span for form in self.forms for span in (*_spans(text, form), *_cut_spans(text, form)))
        return _hide(text, list(spans)) if text else ""


def with_output(view: View, trouble: Trouble) -> Trouble:
    """The trouble with its output in the message, unless the values that the pod had cannot be known."""
    if not (trouble.output.strip() and _are_known(view, trouble.pod)):
        return trouble
    output = masked(view, trouble.pod, trouble.output.strip())
    return replace(trouble, message=f"{trouble.message}: {output}", output="")


def masked(view: View, pod: Obj, text: str) -> str:
    """For text that was masked in the pod too, where values that have changed since are known."""
    return masker(view, pod)(text)


def for_logs(view: View, pod: Obj) -> Masker | None:
    """None if the values that the pod had cannot be known."""
    return masker(view, pod) if _are_known(view, pod) else None


def masker(view: View, pod: Obj) -> Masker:
    return Masker([form for form in _all_forms(view, pod) if "\n" not in form])


def for_files(view: View, pod: Obj) -> Callable[[str], str]:
    """Masks a string from a file that the program wrote: wholly, if the values cannot be known."""
    if not _are_known(view, pod):
        return lambda text: _MASK
    forms = _all_forms(view, pod)
    return lambda text: _hide(text, [span for form in forms for span in _spans(text, form)])


def secret_names(value: Any) -> Iterator[str]:
    """Of the Secrets whose values the containers below this object can read."""
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        if key in _REFERENCES and (name := dig(item, "name") or dig(item, "secretName")):
            yield str(name)
        elif isinstance(item, dict | list) and not _is_journal(item):
            yield from secret_names(item)


def _is_journal(volume: Any) -> bool:
    """Its Secrets hold a model's answers, and no credentials."""
    return bool(dig(volume, "name") == layout.JOURNAL_VOLUME and dig(volume, "projected"))


def fingerprint(secret: Obj | None) -> str:
    """The UID keeps a guess from being tested by someone who may read the job, but not the Secret."""
    return objects.digest([objects.uid(secret), secret.get("data") or {}]) if secret else "absent"


def _ranks(view: View, pod: Obj) -> list[Obj] | None:
    """For an MPI launcher, which prints what the ranks in the job's other pods do."""
    mounts = (m for c in dig(pod, "spec", "containers", default=[]) for m in c.get("volumeMounts") or [])
    is_launcher = any(mount.get("mountPath") == hostfile.DIRECTORY for mount in mounts)
    return view.select(apis.POD, {well_known.JOB_UID: view.uid}) if is_launcher else None


def _secrets(view: View, pod: Obj) -> dict[str, Obj | None]:
    names, prefix = set(secret_names(pod.get("spec") or {})), f"Secret/{view.namespace}/"
    if (ranks := _ranks(view, pod)) is not None:  # the ledger knows of those that are gone
        names |= view.snapshot.once(
            ("ranks", view.uid), lambda: set(secret_names([r["spec"] for r in ranks]))
        )
        names |= {key.removeprefix(prefix) for key in view.ledger.inputs if key.startswith(prefix)}
    return {name: view.get(apis.SECRET, name) for name in sorted(names)}


def _are_known(view: View, pod: Obj) -> bool:
    """The ledger has those that the job named at its start. Ebb's own and injected ones go by their times."""

    def is_unchanged(name: str, secret: Obj | None) -> bool:
        if recorded := view.ledger.inputs.get(f"Secret/{view.namespace}/{name}"):
            return recorded == fingerprint(secret)
        return secret is not None and not _changed_since_start(secret, pod)

    with suppress(Denied):
        return all(is_unchanged(*each) for each in _secrets(view, pod).items())
    return False


def _all_forms(view: View, pod: Obj) -> set[str]:
    # A job's many ranks mostly have the same settings, and a search of each would take seconds.
    pods = (next(alike) for _, alike in groupby((pod, *(_ranks(view, pod) or ())), _settings))
    written = (view.snapshot.once(("written", objects.uid(each)), partial(_of_spec, each)) for each in pods)
    return _of_secrets(view, pod).union(*written)


def _settings(pod: Obj) -> list[Any]:
    containers = (c for key in ("initContainers", "containers") for c in dig(pod, "spec", key, default=[]))
    return [c.get(key) for c in containers for key in ("env", "command", "args")]


def _of_spec(pod: Obj) -> set[str]:
    """Credentials that are written in it. The history, which has its output, outlives it."""
    written = credentials.found_in(_settings(pod))
    return {form for value in written for form in _forms(base64.b64encode(value.encode()).decode())}


def _of_secrets(view: View, pod: Obj) -> set[str]:
    with suppress(Denied):
        data = (dig(secret, "data", default={}) for secret in _secrets(view, pod).values())
        values = (encoded for each in data for encoded in each.values())
        return set().union(*(view.snapshot.once(("forms", v), partial(_forms, v)) for v in values))
    return set()


def _hide(text: str, spans: list[tuple[int, int]]) -> str:
    parts, done = [], 0
    for start, end in sorted(spans):
        if start >= done:
            parts += [text[done:start], _MASK]
        done = max(done, end)
    return logins.hidden("".join([*parts, text[done:]]))


def _changed_since_start(secret: Obj, pod: Obj) -> bool:
    states = (
        state for s in diagnosis.container_statuses(pod) for state in (s.get("state"), s.get("lastState"))
    )
    starts = (dig(state, key, "startedAt") for state in states for key in ("running", "terminated"))
    # A container that could not start gives the year 1970.
    created = dig(pod, "metadata", "creationTimestamp", default="")
    started = max(created, min(filter(None, starts), default=""))
    writers = dig(secret, "metadata", "managedFields", default=[])
    changes = [entry.get("time", "") for entry in writers if entry.get("fieldsV1", {}).keys() & _DATA]
    return bool(max([dig(secret, "metadata", "creationTimestamp", default=""), *changes]) > started)


def _forms(encoded: str) -> set[str]:
    """The value and each of its lines: as they are, and as Python, JSON and URLs quote them."""
    value = base64.b64decode(encoded).decode(errors="replace")
    plain = set(map(str.strip, (value, *value.splitlines())))
    quoted = (
        form for text in plain for form in (repr(text)[1:-1], json.dumps(text)[1:-1], quote(text, safe=""))
    )
    return {*plain, *quoted, encoded} - {""}


def _spans(text: str, form: str) -> Iterator[tuple[int, int]]:
    if form in text:
        pattern = re.escape(form) if len(form) >= _SHORT else rf"(?<!\w){re.escape(form)}(?!\w)"
        yield from (match.span() for match in re.finditer(pattern, text))


def _cut_spans(text: str, form: str) -> Iterator[tuple[int, int]]:
    """A value may have been cut in two at the start of the text, or at its end."""
    if len(text) < _SHORT:
        return
    if text[:_SHORT] in form:
        rests = (form[at.start() :] for at in re.finditer(f"(?={re.escape(text[:_SHORT])})", form))
        yield from ((0, len(rest)) for rest in rests if text.startswith(rest))
    if text[-_SHORT:] in form:
        starts = (form[: at.end()] for at in re.finditer(f"(?<={re.escape(text[-_SHORT:])})", form))
        yield from ((len(text) - len(start), len(text)) for start in starts if text.endswith(start))
