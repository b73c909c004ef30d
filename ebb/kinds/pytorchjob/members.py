"""The names and labels of a PyTorchJob's children, and those of them that exist."""

from ebb.core import apis, objects
from ebb.core.apis import Api
from ebb.core.objects import Obj
from ebb.kinds.pytorchjob.model import Spec
from ebb.kinds.shared.kubeflow.model import INDEX_LABEL, NAME_LABEL, OPERATOR_LABEL
from ebb.kinds.view import View

TYPE_LABEL = "training.kubeflow.org/replica-type"
IDENTITY = (NAME_LABEL, OPERATOR_LABEL, TYPE_LABEL, INDEX_LABEL)
SHAPE = "ebb.dev/shape"  # on a pod: the number of nodes and the roles that it was made for


def selector(view: View, role: str = "") -> dict[str, str]:
    labels = {NAME_LABEL: view.name, OPERATOR_LABEL: "pytorchjob-controller"}
    return labels | ({TYPE_LABEL: role.lower()} if role else {})


def name(view: View, role: str, index: int = 0) -> str:
    return f"{view.name}-{role.lower()}-{index}"


def names(view: View, spec: Spec) -> list[str]:
    return [name(view, role, index) for role, count in spec.counts.items() for index in range(count)]


def role_of(pod: Obj) -> str:
    return objects.labels(pod).get(TYPE_LABEL, "").capitalize()


def owned(view: View, api: Api = apis.POD) -> list[Obj]:
    """Found by upstream's labels, so also those that its operator made."""
    is_label_value = len(view.name) <= 63
    found = view.select(api, selector(view)) if is_label_value else []
    return [obj for obj in found if objects.is_controlled_by(obj, view.job)]


def present(view: View) -> list[Obj]:
    """The pods of this attempt. One that is going counts only if Ebb relies on it."""
    recorded = set(view.ledger.work.values())
    return [pod for pod in view.work if not objects.is_terminating(pod) or objects.uid(pod) in recorded]
