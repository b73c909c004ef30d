"""The API server's rules for metadata and top-level fields."""

import difflib
import re
from collections.abc import Collection, Iterator

from ebb.core import apis, formats, well_known
from ebb.core.errors import Fault
from ebb.core.objects import Obj
from ebb.kinds.schema import did_you_mean

_TOP_FIELDS = ("apiVersion", "kind", "metadata", "spec", "status")
_FIELDS = (
    *("name", "generateName", "namespace", "labels", "annotations", "finalizers", "ownerReferences"),
    *("uid", "resourceVersion", "generation", "selfLink", "managedFields"),
    *("creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"),
)
_WORD_RULE = "at most 63 letters, digits, '-', '_' or '.', with a letter or digit at either end"
_NAME_RULE = "at most 253 lower-case letters, digits, '-' or '.', with a letter or digit at either end"
_NAMESPACE_RULE = "at most 63 lower-case letters, digits or '-', with a letter or digit at either end"
_OWN_PREFIX = re.compile(r"e+b+(\.\w*)?/", re.IGNORECASE)  # ebb.dev/, and slips such as ebb.io/
_MAX_ANNOTATION_BYTES = 256 * 1024


def faults(obj: Obj) -> list[Fault]:
    found = list(_unknown(obj, _TOP_FIELDS, ""))
    metadata = obj.get("metadata")
    if not isinstance(metadata, dict):
        return [*found, Fault("metadata", "is required" if metadata is None else "must be a mapping")]
    found += [*_unknown(metadata, _FIELDS, "metadata."), *_names(metadata), *_lists(metadata)]
    return [*found, *_pairs(metadata, "labels"), *_pairs(metadata, "annotations")]


def typos(job: Obj) -> Iterator[Fault]:
    """Of a job without `faults`. A mistyped annotation would be ignored in silence."""
    only_for = dict.fromkeys(well_known.EDITS, apis.LMEVALJOB) | {well_known.ELASTIC: apis.MPIJOB}
    for key in job["metadata"].get("annotations") or {}:
        at = f"metadata.annotations[{key}]"
        if key in only_for and not only_for[key].describes(job):
            yield Fault(at, f"applies only to an {only_for[key].kind}")
        elif key not in (*well_known.ASKED, *well_known.REPORTED) and _OWN_PREFIX.match(key):
            names = [known.removeprefix(well_known.PREFIX) for known in well_known.ASKED]
            likely = difflib.get_close_matches(key.rpartition("/")[2].lower(), names, n=1)
            if likely or key.startswith(well_known.PREFIX):
                hint = "".join(f"; did you mean {well_known.PREFIX}{name}?" for name in likely)
                yield Fault(at, f"unknown annotation{hint}")
    for key in job["metadata"].get("labels") or {}:
        if key in well_known.ASKED:
            yield Fault(f"metadata.labels[{key}]", "must be an annotation")


def _unknown(mapping: Obj, known: Collection[str], prefix: str) -> Iterator[Fault]:
    return (
        Fault(prefix + key, "unknown field" + did_you_mean(key, known)) for key in mapping if key not in known
    )


def _not_text(field: str, value: object) -> Fault:
    hint = "; put the value in quotes" if isinstance(value, int | float) else ""
    return Fault(field, f"must be a string{hint}")


def _names(metadata: Obj) -> Iterator[Fault]:
    if all(metadata.get(field) in (None, "") for field in ("name", "generateName")):
        yield Fault("metadata.name", "is required, unless there is a generateName")
    for field in ("name", "generateName", "namespace"):
        value = metadata.get(field)
        if value is None or value == "":
            continue
        if not isinstance(value, str):
            yield _not_text(f"metadata.{field}", value)
        elif field == "namespace":
            if not formats.is_namespace(value):
                yield Fault("metadata.namespace", f"must be {_NAMESPACE_RULE}")
        elif not formats.is_name(re.sub(r"(?<=.)-$", "a", value) if field == "generateName" else value):
            yield Fault(f"metadata.{field}", f"must be {_NAME_RULE}")


def _lists(metadata: Obj) -> Iterator[Fault]:
    for field, member, noun in (("finalizers", str, "strings"), ("ownerReferences", dict, "mappings")):
        value = metadata.get(field)
        if value is not None and not (isinstance(value, list) and all(isinstance(v, member) for v in value)):
            yield Fault(f"metadata.{field}", f"must be a list of {noun}")


def text_faults(obj: Obj) -> Iterator[Fault]:
    """Of a ConfigMap or a Secret, whose values are all strings."""
    for section in ("data", "stringData", "binaryData"):
        pairs = obj.get(section)
        if not isinstance(pairs, dict | None):
            yield Fault(section, "must be a mapping")
            continue
        for key, value in (pairs or {}).items():
            if not isinstance(value, str | None):
                yield _not_text(f"{section}.{key}", value)


def _pairs(metadata: Obj, field: str) -> Iterator[Fault]:
    pairs = metadata.get(field)
    if not isinstance(pairs, dict):
        if pairs is not None:
            yield Fault(f"metadata.{field}", "must be a mapping")
        return
    for key, value in pairs.items():
        at = f"metadata.{field}.{key}"
        if not formats.is_label_key(key if field == "labels" else key.lower()):
            yield Fault(at, f"a key must be {_WORD_RULE}, after an optional domain and '/'")
        if not isinstance(value, str | None):
            yield _not_text(at, value)
        elif field == "labels" and value and not formats.is_label_value(value):
            yield Fault(at, f"must be {_WORD_RULE}")
    size = sum(len(f"{key}{value}".encode()) for key, value in pairs.items())
    if field == "annotations" and size > _MAX_ANNOTATION_BYTES:
        yield Fault("metadata.annotations", "must be at most 256 KiB in all")
