"""An API server in memory, spoken to over the same HTTP verbs. tests/api/core holds it to the real one.

It models versions, preconditions, generations, the status subresource, finalizers, graceful pod deletion and
a simple server-side apply. It has no schemas, defaults or controllers.
"""

from datetime import UTC, datetime
from functools import lru_cache
from urllib.parse import parse_qsl, unquote

from pydantic_core import from_json, to_json  # several times as fast as json

from ebb.core import apis, objects
from ebb.core.apis import Ref
from ebb.core.errors import Unreachable
from ebb.core.snapshot import matches

OPTIONAL = (apis.JOBSET, apis.TASKRUN, apis.COSCHEDULING_POD_GROUP, apis.VOLCANO_POD_GROUP)
_BY_PATH = {(api.root, api.plural): api for api in apis.KNOWN.values()}
_LIST_KEYS = {"conditions": "type", "admissionChecks": "name", "reclaimablePods": "name"}
_SERVERS_OWN = ("uid", "creationTimestamp", "generation", "deletionTimestamp", "resourceVersion")


class Answer(Exception):
    def __init__(self, code, message):
        self.code, self.message = code, message


class MemoryServer:
    """`objects` maps each Ref to its object, which is replaced and never changed in place."""

    def __init__(self, without=OPTIONAL):
        self.without = set(without)
        self.objects = {}
        self.now = datetime(2030, 1, 1, tzinfo=UTC)
        self.watchers = []  # called with (before, after); either may be None
        self._applied = {}
        self._counter = 1

    def send(self, method, url, body, headers):
        try:
            code, answer = 200, self._handle(method, url, from_json(body) if body else None, headers)
        except Answer as refusal:
            code, answer = refusal.code, {"kind": "Status", "message": refusal.message}
        return code, to_json(answer)

    def exec(self, url, limit, stdin=b""):
        raise Unreachable("no kubelet")

    def _handle(self, method, url, body, headers):
        root, ref, subresource, query = _parse(url)
        if ref is None:
            served = [api for (at, _), api in _BY_PATH.items() if at == root and api not in self.without]
            if not served:
                raise Answer(404, "the server could not find the requested resource")
            return {"resources": [{"name": api.plural} for api in served]}
        if ref.api is None or ref.api in self.without:
            raise Answer(404, "the server could not find the requested resource")
        if method == "POST":
            return self._create(ref._replace(name=body["metadata"]["name"]), body)
        if not ref.name:
            return self._page(ref, query, headers["accept"])
        if "apply-patch" in headers.get("content-type", ""):
            return self._apply(ref, body, subresource, query["fieldManager"])
        if ref not in self.objects:
            raise Answer(404, f'{ref.api.plural} "{ref.name}" not found')
        if method == "GET":
            return self.objects[ref]
        if method == "DELETE":
            return self._delete(ref, body or {})
        return self._update(ref, body if method == "PUT" else _merge(self.objects[ref], body), subresource)

    def _page(self, scope, query, accept):
        """A table has the one column that upstream's LMEvalJob has."""
        found = self._list(scope, query)
        start = int(query.get("continue", 0))
        end = start + int(query.get("limit", len(found)))
        page, found = {"metadata": {"continue": str(end)} if end < len(found) else {}}, found[start:end]
        if "as=" not in accept:
            return page | {"items": found}
        bare = [{"metadata": obj["metadata"]} for obj in found]
        if "as=Table" not in accept:
            return page | {"items": bare}
        cells = ([objects.dig(obj, "status", "state")] for obj in found)
        rows = [{"cells": each, "object": obj} for each, obj in zip(cells, bare, strict=True)]
        return page | {"columnDefinitions": [{"name": "State"}], "rows": rows}

    def _list(self, scope, query):
        terms, _, choices = query.get("labelSelector", "").partition(" in (")  # one such term, at the end
        pairs = [term.partition("=") for term in terms.split(",") if term]
        selector = {key: value if equals else None for key, equals, value in pairs}
        field, _, value = query.get("fieldSelector", "").partition("=")
        found = [
            obj
            for ref, obj in self.objects.items()
            if ref.api == scope.api and scope.namespace in ("", ref.namespace) and matches(obj, selector)
            if not field or objects.dig(obj, *field.split(".")) == value
        ]
        allowed = set(choices.rstrip(")").split(","))
        return [obj for obj in found if objects.labels(obj)[pairs[-1][0]] in allowed] if choices else found

    def _create(self, ref, body):
        if ref in self.objects:
            raise Answer(409, f'{ref.api.plural} "{ref.name}" already exists')
        obj = objects.without_nulls(body | {"status": {"phase": "Pending"} if ref.api == apis.POD else None})
        obj["metadata"] |= {
            "uid": f"{self._counter:05x}000-0000-0000-0000-000000000000",  # names hold the start of a UID
            "creationTimestamp": objects.timestamp(self.now),
            "generation": 1,
        } | ({"namespace": ref.namespace} if ref.api.namespaced else {})
        return self.store(ref, obj)

    def _apply(self, ref, body, subresource, manager):
        if ref in self.objects:
            owned = self._applied.setdefault((objects.uid(self.objects[ref]), subresource), {})
            last, others = owned.get(manager, {}), owned.keys() - {manager}
            for other in others:
                last = _less(last, owned[other])  # a field stays while anyone owns it
            obj = self._update(ref, _three_way(self.objects[ref], last, body), subresource)
            for other in others:
                owned[other] = _less(owned[other], body, keep_equal=True)  # an apply is forced
        elif subresource:
            raise Answer(404, f'{ref.api.plural} "{ref.name}" not found')
        elif objects.uid(body):
            raise Answer(409, "uid mismatch: no existing object was found")
        else:
            obj = self._create(ref, body)
        metadata = {key: value for key, value in body["metadata"].items() if key not in _SERVERS_OWN}
        self._applied.setdefault((objects.uid(obj), subresource), {})[manager] = body | {"metadata": metadata}
        return obj

    def _update(self, ref, new, subresource):
        old = self.objects[ref]
        if objects.version(new) not in ("", objects.version(old)):
            raise Answer(409, "the object has been modified; apply your changes to the latest version")
        if objects.uid(new) not in ("", objects.uid(old)):
            raise Answer(409, "Precondition failed: UID in precondition")
        finalizers = [set(obj["metadata"].get("finalizers") or []) for obj in (old, new)]
        if objects.is_terminating(old) and finalizers[1] - finalizers[0]:
            raise Answer(422, "no new finalizers can be added if the object is being deleted")
        if subresource:
            new = objects.without_nulls(old | {"status": new.get("status")})
        else:
            new = objects.without_nulls(new | {"status": old.get("status")})
            new["metadata"] |= {key: old["metadata"][key] for key in _SERVERS_OWN if key in old["metadata"]}
            new["metadata"] = {key: value for key, value in new["metadata"].items() if value not in ({}, [])}
            new["metadata"]["generation"] += new.get("spec") != old.get("spec")
        if new == old:
            return old
        self.store(ref, None if objects.is_terminating(new) and not _lingers(new) else new)
        return new

    def _delete(self, ref, options):
        old = self.objects[ref]
        for key, value in (options.get("preconditions") or {}).items():
            if old["metadata"][key] != value:
                raise Answer(409, f"Precondition failed: {key} in precondition")
        new = objects.without_nulls(old)
        metadata = new["metadata"]
        if options.get("propagationPolicy") == "Foreground" and not objects.is_terminating(old):
            metadata["finalizers"] = [*metadata.get("finalizers", []), "foregroundDeletion"]
        if not objects.is_terminating(old):
            metadata["deletionTimestamp"] = objects.timestamp(self.now)
            metadata["generation"] += 1
        if not _lingers(new) or (options.get("gracePeriodSeconds") == 0 and not metadata.get("finalizers")):
            self.store(ref, None)
        elif new != old:
            self.store(ref, new)
        return new

    def store(self, ref, obj):
        """Put an object in place, or remove it, with no checks."""
        before = self.objects.get(ref)
        self._counter += 1
        if obj is None:
            del self.objects[ref]
        else:
            obj["metadata"]["resourceVersion"] = str(self._counter)
            self.objects[ref] = obj
        for watcher in self.watchers:
            watcher(before, obj)
        return obj


def _lingers(obj):
    """A pod on a node stays until its kubelet lets it go."""
    on_node = obj["kind"] == "Pod" and objects.dig(obj, "spec", "nodeName")
    has_ended = objects.dig(obj, "status", "phase") in ("Succeeded", "Failed")
    return bool(obj["metadata"].get("finalizers") or (on_node and not has_ended))


@lru_cache(maxsize=4096)
def _parse(url):
    path, _, query = url.partition("?")
    parts = [unquote(part) for part in path.split("/")]
    length = 3 if parts[1] == "api" else 4
    root, rest = "/".join(parts[:length]), parts[length:]
    if not rest:
        return root, None, "", {}
    namespace = ""
    if rest[0] == "namespaces" and len(rest) > 2:
        namespace, rest = rest[1], rest[2:]
    plural, name, subresource = [*rest, "", ""][:3]
    return root, Ref(_BY_PATH.get((root, plural)), namespace, name), subresource, dict(parse_qsl(query))


def _merge(target, patch):
    if not isinstance(patch, dict):
        return patch
    merged = dict(target) if isinstance(target, dict) else {}
    for key, value in patch.items():
        merged[key] = _merge(merged.get(key), value)
    return merged


def _less(fields, others, keep_equal=False):
    """The fields that are not among the others."""
    rest = {}
    for key, value in fields.items():
        theirs = others.get(key)
        if key in _LIST_KEYS and isinstance(value, list):
            taken = {entry[_LIST_KEYS[key]] for entry in theirs or [] if not (keep_equal and entry in value)}
            rest[key] = [entry for entry in value if entry[_LIST_KEYS[key]] not in taken]
        elif isinstance(value, dict) and isinstance(theirs, dict):
            rest[key] = _less(value, theirs, keep_equal)
        elif theirs is None or (keep_equal and theirs == value):
            rest[key] = value
    return rest


def _three_way(current, last, applied):
    """Fields that this manager applied before, and leaves out now, go."""
    merged = {key: value for key, value in current.items() if key in applied or key not in last}
    for key in {*applied, *last}:
        now, before, new = current.get(key), last.get(key), applied.get(key)
        if key in _LIST_KEYS and isinstance(now, list):
            index = [{entry[_LIST_KEYS[key]]: entry for entry in each or []} for each in (now, before, new)]
            kept = {
                name: entry for name, entry in index[0].items() if name not in index[1] or name in index[2]
            }
            merged[key] = list((kept | index[2]).values()) or None
        elif isinstance(now, dict) and isinstance(new, dict):
            merged[key] = _three_way(now, before or {}, new)
        elif key in applied:
            merged[key] = new
    return merged
