"""What a decision can ask for. `ebb.kube.executor` is the only code that carries these out."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field

from ebb.core import apis, objects
from ebb.core.apis import Ref
from ebb.core.objects import Obj


@dataclass(frozen=True)
class Create:
    """Make an object that must not exist yet."""

    obj: Obj
    optional: bool = False  # a second 500 counts as a refusal, so that what follows is not held up for ever


@dataclass(frozen=True)
class Apply:
    """Forced server-side apply of `body`, provided that `obj` is still as it was read."""

    obj: Obj
    body: Obj
    subresource: str = ""
    manager: str = "ebb"


@dataclass(frozen=True)
class Patch:
    """A merge patch, provided that `obj` is still as it was read."""

    obj: Obj
    patch: Obj
    subresource: str = ""


@dataclass(frozen=True)
class SetStatus:
    """Replace the whole status, provided that `obj` is still as it was read."""

    obj: Obj
    status: Obj


@dataclass(frozen=True)
class Delete:
    """Delete this very object, never another of the same name. What it owns goes first."""

    obj: Obj


@dataclass(frozen=True)
class Confirm:
    """Go on only if `obj` is still as it was read."""

    obj: Obj


@dataclass(frozen=True)
class Exec:
    """Run a command in a pod for its effect. No whole answer counts as a refusal."""

    obj: Obj
    container: str
    command: tuple[str, ...]
    stdin: Callable[[], bytes] = field(default=bytes, compare=False)


@dataclass(frozen=True)
class Upload:
    """Stream content to an object store."""

    url: str
    content: Callable[[], Iterable[bytes]] = field(compare=False)
    options: Mapping[str, str] = field(repr=False)  # may hold credentials
    # A ConfigMap that an earlier write took, so that no two upload at once. A failure frees it.
    lease: Ref | None = None


@dataclass(frozen=True)
class Event:
    """A Kubernetes Event about `obj`. Equal ones are made once; a failure to make it stops nothing."""

    obj: Obj
    reason: str
    message: str
    warning: bool = False
    occasion: str = ""  # tells apart events that read the same


@dataclass(frozen=True)
class Announce:
    """Post a life-cycle CloudEvent to the Broker. Only a `certain` one stops the plan when it fails."""

    type: str
    id: str
    job: Ref
    data: Obj
    certain: bool = False


@dataclass(frozen=True)
class Wake:
    """Have Ebb look at an object, as if it had changed. With `function`, it is that one's turn."""

    ref: Ref
    function: str = ""
    changed: Obj | None = field(default=None, compare=False)  # the job or child whose event is passed on


Write = Create | Apply | Patch | SetStatus | Delete | Confirm | Exec | Upload | Event | Announce | Wake


def target(write: Write) -> Ref | str:
    """What a refusal of this write is filed under."""
    match write:
        case Upload():
            return write.url
        case Announce() | Event() | Confirm():
            return type(write).__name__  # these are never refused
        case Wake():
            return str(write.ref)
    return apis.ref_of(write.obj)


def identity(write: Write) -> Hashable:
    """What makes two writes the same, for those that a decision cannot see the effect of. Else None."""
    match write:
        case Exec():
            return objects.uid(write.obj), write.command
        case Upload():
            return write.url
        case Event():
            return objects.uid(write.obj), write.reason, write.message, write.occasion
        case Announce():
            return write.id
        case Wake():
            return write
    return None
