"""What Trainer's and JobSet's webhooks demand of a runtime. Fields are given from the runtime's root."""

import re
from collections.abc import Iterator

from ebb.core import formats, objects
from ebb.core.errors import Fault
from ebb.core.objects import Obj, dig
from ebb.kinds.trainjob import claims, failure_policy, steps
from ebb.kinds.trainjob.model.common import dump
from ebb.kinds.trainjob.model.definitions import NAME_PROBLEM, is_name
from ebb.kinds.trainjob.runtimes import Runtime

AT = "spec.template.spec"
_UNCHECKED = "trainer.kubeflow.org/webhook-validation"
_is_dns_label = formats.is_namespace
_RULE_NAME = re.compile(r"[A-Za-z]([A-Za-z0-9_,:]{0,126}[A-Za-z0-9_])?")


def faults(runtime: Runtime) -> Iterator[Fault]:
    jobset = dump(runtime.spec.template)
    yield from _policy_faults(dig(dump(runtime.spec), "mlPolicy", default={}), jobset)
    if objects.labels(runtime.obj).get(_UNCHECKED) != "disabled":
        yield from _role_faults(jobset)
    yield from _step_faults(jobset)
    yield from _outcome_faults(jobset)
    yield from _claim_faults(jobset)
    subdomain = dig(jobset, "spec", "network", "subdomain")
    if subdomain and not is_name(subdomain):
        yield Fault(f"{AT}.network.subdomain", NAME_PROBLEM)
    if coordinator := dig(jobset, "spec", "coordinator", "replicatedJob"):
        yield from _unknown(jobset, [coordinator], f"{AT}.coordinator.replicatedJob")


def _policy_faults(policy: Obj, jobset: Obj) -> Iterator[Fault]:
    if "flux" in policy:
        yield Fault("spec.mlPolicy.flux", "Ebb does not run Flux; use an MPI runtime")
    if dig(policy, "mpi", "mpiImplementation") == "":
        yield Fault("spec.mlPolicy.mpi.mpiImplementation", "must be OpenMPI")
    for index, target in enumerate(dig(policy, "torch", "envInjection", "targets", default=[])):
        at = f"spec.mlPolicy.torch.envInjection.targets[{index}]"
        yield from _unknown(jobset, [target["jobName"]], f"{at}.jobName")
        step = steps.named(jobset, target["jobName"])
        for name in target["containerNames"]:
            if name == steps.NODE:
                yield Fault(f"{at}.containerNames", "must not name node, which gets the variables anyway")
            elif step and name not in (container["name"] for container in step.containers):
                yield Fault(f"{at}.containerNames", f"{step.name} has no container {name}")


def _role_faults(jobset: Obj) -> Iterator[Fault]:
    for index, step in enumerate(steps.of(jobset)):
        if not (needed := steps.ROLE_CONTAINERS.get(step.role)):
            continue
        at = f"{AT}.replicatedJobs[{index}]"
        if step.replicas != 1:
            yield Fault(f"{at}.replicas", f"must be 1 for the {step.role}")
        if not step.container(needed):
            yield Fault(
                f"{at}.template.spec.template.spec.containers", f"the {step.role} needs one named {needed}"
            )


def _step_faults(jobset: Obj) -> Iterator[Fault]:
    in_order = dig(jobset, "spec", "startupPolicy", "startupPolicyOrder") == "InOrder"
    earlier = set()
    for index, step in enumerate(steps.of(jobset)):
        at = f"{AT}.replicatedJobs[{index}]"
        if not _is_dns_label(step.name):
            yield Fault(f"{at}.name", "must hold at most 63 lower-case letters, digits and dashes")
        if not is_name(step.entry["groupName"]):
            yield Fault(f"{at}.groupName", NAME_PROBLEM)
        names = [container["name"] for container in step.containers]
        if len(set(names)) < len(names):
            yield Fault(f"{at}.template.spec.template.spec", "two containers have the same name")
        if step.pod["spec"].get("restartPolicy") not in (None, "OnFailure", "Never"):
            yield Fault(f"{at}.template.spec.template.spec.restartPolicy", "must be OnFailure or Never")
        for dependency in step.entry.get("dependsOn", []):
            if in_order:
                yield Fault(f"{at}.dependsOn", "cannot be combined with startupPolicyOrder InOrder")
            elif dependency["name"] not in earlier:
                yield Fault(f"{at}.dependsOn", f"{dependency['name']} is no earlier replicated job")
        earlier.add(step.name)


def _outcome_faults(jobset: Obj) -> Iterator[Fault]:
    targets = dig(jobset, "spec", "successPolicy", "targetReplicatedJobs", default=[])
    yield from _unknown(jobset, targets, f"{AT}.successPolicy.targetReplicatedJobs")
    rules = dig(jobset, "spec", "failurePolicy", "rules", default=[])
    for index, rule in enumerate(rules):
        at = f"{AT}.failurePolicy.rules[{index}]"
        yield from _unknown(jobset, rule.get("targetReplicatedJobs", []), f"{at}.targetReplicatedJobs")
        name = rule.get("name")
        if name and not _RULE_NAME.fullmatch(name):
            yield Fault(
                f"{at}.name", "must start with a letter, and hold at most 128 letters, digits and _,:"
            )
        elif name and name in (other.get("name") for other in rules[:index]):
            yield Fault(f"{at}.name", "an earlier rule has this name")
        for position, pattern in enumerate(rule.get("onJobFailureMessagePatterns", [])):
            try:
                failure_policy.matcher(pattern)
            except ValueError as error:
                yield Fault(f"{at}.onJobFailureMessagePatterns[{position}]", str(error))


def _claim_faults(jobset: Obj) -> Iterator[Fault]:
    volumes = [
        volume.get("name") for step in steps.of(jobset) for volume in step.pod["spec"].get("volumes", [])
    ]
    for index, policy in enumerate(jobset["spec"].get("volumeClaimPolicies", [])):
        for position, template in enumerate(policy.get("templates", [])):
            at, name = f"{AT}.volumeClaimPolicies[{index}].templates[{position}]", objects.name(template)
            if not _is_dns_label(name):
                yield Fault(f"{at}.metadata.name", "must hold 1 to 63 lower-case letters, digits and dashes")
            elif name in volumes:
                yield Fault(f"{at}.metadata.name", f"another template or volume is named {name}")
            elif not any(claims.mounts(step, name) for step in steps.of(jobset)):
                yield Fault(at, f"no container mounts {name}")
            volumes.append(name)


def _unknown(jobset: Obj, names: list[str], at: str) -> Iterator[Fault]:
    for name in names:
        if not steps.named(jobset, name):
            yield Fault(at, f"there is no replicated job {name}")
