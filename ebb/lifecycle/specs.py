"""When two specs of a job count as the same."""

from collections.abc import Collection
from typing import Any

from ebb.core import objects, policies
from ebb.kinds.view import View, once_a_pass

Path = tuple[str, ...]

# One CRD fills these in as false and another does not. Any other false is the user's, as in verifySSL.
_FALSE_BY_DEFAULT = ("allowOnline", "allowCodeExecution", "runLauncherAsWorker", "optional", "readOnly")


@once_a_pass
def whole(view: View) -> str:
    """The hash of the spec without `suspend`."""
    return _digest(view, [], _FALSE_BY_DEFAULT)


@once_a_pass
def fixed(view: View) -> str:
    """The hash of the fields that cannot change within a run."""
    return _digest(view, view.kind.spec_rules.live_fields, _FALSE_BY_DEFAULT)


def untuned(view: View) -> str:
    """The hash of the fields that a run which is carried on must share with the last."""
    return _digest(view, view.kind.spec_rules.resumable_with, _FALSE_BY_DEFAULT)


def without_false(view: View) -> str:
    """The hash in a ledger that has no `seen`."""
    return _digest(view, [], None)


def _digest(view: View, skipped: Collection[Path], needless_false: Collection[str] | None) -> str:
    spec = view.spec | policies.edits(view.job)
    return objects.digest(_essence(spec, [view.kind.spec_rules.suspend_path, *skipped], needless_false))


def _essence(value: Any, skipped: list[Path], needless_false: Collection[str] | None) -> Any:
    """Without empty values, which Go clients add and drop freely."""
    if isinstance(value, list):
        return [_essence(item, [], needless_false) for item in value]
    if not isinstance(value, dict):
        return value
    pairs = (
        (key, _essence(item, [path[1:] for path in skipped if path[0] == key], needless_false))
        for key, item in value.items()
        if (key,) not in skipped and not (item is False and (needless_false is None or key in needless_false))
    )
    return {key: item for key, item in pairs if item not in (None, "", [], {})}
