"""Whether a job can run with its runtime."""

from ebb.core import apis
from ebb.core.errors import Blocked, Fault, Invalid
from ebb.core.objects import Obj
from ebb.kinds.schema import parse
from ebb.kinds.trainjob import blueprint, gang, runtime_checks, runtimes, spec_checks
from ebb.kinds.trainjob.model.definitions import NAME_PROBLEM, is_name
from ebb.kinds.trainjob.model.runtime import RuntimeSpec
from ebb.kinds.view import NATIVE, View


def validate(view: View) -> list[Obj]:
    faults = [] if is_name(view.name) else [Fault("metadata.name", NAME_PROBLEM)]
    try:
        plan = blueprint.of(view)
    except Invalid as error:
        raise Invalid([*faults, *error.faults], error.reason) from None
    except Blocked:
        if faults:
            raise Invalid(faults) from None
        raise
    uses_volcano = any(map(apis.VOLCANO_POD_GROUP.describes, plan.pod_groups))
    faults = faults or list(spec_checks.built_faults(plan.jobset, uses_volcano))
    if view.backend == NATIVE:
        faults += spec_checks.native_faults(plan.jobset)
    if faults:
        raise Invalid(faults)
    gang.require(view, plan.pod_groups)
    return [plan.runtime.obj]


def resource(obj: Obj) -> None:
    runtime = runtimes.Runtime(obj, parse(RuntimeSpec, obj.get("spec") or {}))
    if faults := list(runtime_checks.faults(runtime)):
        raise Invalid(faults)
