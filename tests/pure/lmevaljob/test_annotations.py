"""`ebb.dev/args`, `ebb.dev/image` and `ebb.dev/pod-patch`."""

import json

import pytest

from ebb.core import apis
from ebb.core.errors import Blocked, Invalid
from ebb.kinds.lmevaljob.kind import KIND
from ebb.kinds.lmevaljob.pod import with_volumes
from ebb.lifecycle import preview
from tests.pure.lmevaljob.test_manifest import R, env, main, pod, thing, view
from tests.support.lmeval import plain_job

CODE = {"lmes-allow-code-execution": "true"}


def annotated(key, value, **spec):
    job = plain_job(**spec)
    job["metadata"]["annotations"] = {
        f"ebb.dev/{key}": value if isinstance(value, str) else json.dumps(value)
    }
    return job


def of_main(**fields):
    return {"containers": [{"name": "main", **fields}]}


def mount(path):
    return of_main(volumeMounts=[{"name": "v", "mountPath": path}])


@pytest.mark.parametrize(
    ("given", "passed"),
    [
        (["--seed", "1,2,3,4", "--new_flag", "a", "-1"], None),
        (["--wandb_args", "name=$(A)"], ["--wandb_args", "name=$$(A)"]),
        (["--system_instruction=-be brief"], None),
        (["--dev=cuda:1", "-sL5"], ["--device", "cuda:1", "--log_samples", "--limit", "5"]),
    ],
)
def test_more_arguments_come_last_and_in_the_form_that_the_driver_reads(given, passed):
    assert main(job=annotated("args", given))["args"] == [*main()["args"], *(passed or given)]


@pytest.mark.parametrize(
    ("key", "value", "problem"),
    [
        ("args", "--seed 1", "must be a JSON list of strings"),
        ("args", ["--seed", 1], "must be a JSON list of strings"),
        ("args", ["--seed 1"], "entry 0 must be a flag"),
        ("args", ["chatml"], "entry 0 must be a flag"),
        ("args", ["--seed", "1", "--"], "entry 2 must be a flag"),
        ("args", ["--seed", "\0"], "no NUL"),
        ("args", ["--trust_remote_code"], "needs allowCodeExecution"),
        ("args", ["--tr"], "needs allowCodeExecution"),
        ("args", ["--confirm"], "needs allowCodeExecution"),
        ("args", ["--metadata", "trust_remote_code=1"], "needs allowCodeExecution"),
        ("args", ["--model_a", "a=1,trust_remote_code=True"], "needs allowCodeExecution"),
        ("args", ["-a", "a=1", "b={'trust_remote_code': 1}"], "needs allowCodeExecution"),
        ("args", ['--model_args={"trust_remote_cod\\u0065": "false"}'], "needs allowCodeExecution"),
        ("args", ["--gen_kwargs", "a"], "takes name=value pairs"),
        ("args", ["--conf=x.yaml"], "--conf, short for --config, is not allowed"),
        ("args", ["-C", "x.yaml"], "--config is not allowed"),
        ("args", ["--use", "db"], "--use_cache"),
        ("args", ["--apply_chat_template=--config", "x.yaml"], "starts with - must be its only one"),
        ("args", ["-wscdb"], "--use_cache is not allowed"),
        ("args", ["-o=/tmp"], "--output_path is not allowed"),
        ("args", ["--incl", "/tmp"], "--include_path"),
        ("args", ["-b", "999"], "set spec.batchSize"),
        ("args", ["--model", "dummy"], "set spec.model"),
        ("args", ["-t", "a"], "set spec.taskList"),
        ("image", "Not An Image", "expected an image"),
        ("pod-patch", "[", "must be a mapping"),
        ("pod-patch", "a: &a []\nb: *a", "aliases"),
        ("pod-patch", {"toleration": []}, "did you mean tolerations"),
        ("pod-patch", {"metadata": {"labels": {"ebb.dev/kind": "x"}}}, "metadata: is not allowed"),
        ("pod-patch", {"spec": {}}, "leave out this level"),
        ("pod-patch", {"schedulingGates": []}, "schedulingGates: is not allowed"),
        ("pod-patch", {"restartPolicy": "Always"}, "restartPolicy: is not allowed"),
        ("pod-patch", {"volumes": None}, "cannot be removed"),
        ("pod-patch", {"containers": {}}, "must be a list"),
        ("pod-patch", {"volumes": [{}]}, "name: is required"),
        ("pod-patch", {"volumes": [{"name": "shared", "emptyDir": {}}]}, "shared is already in use"),
        ("pod-patch", {"volumes": [{"name": "v", "$patch": "delete"}]}, "without directives"),
        ("pod-patch", {"containers": [{"name": "mian"}]}, "the pod's containers: main"),
        ("pod-patch", of_main(image="other"), "see ebb.dev/image"),
        ("pod-patch", of_main(args=None), "see ebb.dev/args"),
        ("pod-patch", of_main(command=["sh"]), "command: is not allowed"),
        ("pod-patch", of_main(env=[{"name": "HF_HUB_OFFLINE", "value": "0"}]), "follows from allowOnline"),
        ("pod-patch", of_main(env=[{"name": "EBB_POD_UID"}]), "Ebb sets it"),
        ("pod-patch", mount(f"/{R}/x/../output/"), "output is already in use"),
        ("pod-patch", mount(f"{R}/bin/driver"), "driver is already in use"),
    ],
)
def test_lint_refuses(key, value, problem):
    with pytest.raises(Invalid, match=problem) as caught:
        preview.check(annotated(key, value))
    assert all(
        fault.field.startswith(f"metadata.annotations[ebb.dev/{key}]") for fault in caught.value.faults
    )


def test_a_flag_that_runs_code_takes_the_wish_and_the_permission():
    job = annotated("args", ["--trust_remote_code"], allowCodeExecution=True)
    preview.check(job)
    assert main(CODE, job=job)["args"][-1] == "--trust_remote_code"
    with pytest.raises(Invalid, match="lmes-allow-code-execution"):
        KIND.validate(view(job=job))


@pytest.mark.parametrize("path", ["s.pt", '"s.pth"'])
def test_a_file_that_lm_eval_unpickles_takes_the_permission(path):
    job = {
        "model": "steered",
        "modelArgs": [{"name": "steer_path", "value": path}],
        "allowCodeExecution": True,
    }
    assert "steered" in main(CODE, **job)["args"]
    with pytest.raises(Invalid, match=r"steer_path .* lmes-allow-code-execution"):
        main(**job)


def test_sglang_trusts_a_models_code_unless_it_is_told_not_to():
    job = {"model": "sglang", "modelArgs": [{"name": "pretrained", "value": "m"}], "allowCodeExecution": True}
    assert "pretrained=m,trust_remote_code=False" in main(**job)["args"]
    assert "pretrained=m" in main(CODE, **job)["args"]


@pytest.mark.parametrize(("key", "value"), [("args", ["-w"]), ("image", "a"), ("pod-patch", "priority: 1")])
def test_an_operator_switches_each_off(key, value):
    off = {f"lmes-allow-{key}": "false"}
    assert pod(off) == pod() != pod(job=annotated(key, value))
    with pytest.raises(Invalid, match=f"not permitted on this cluster .lmes-allow-{key}"):
        KIND.validate(view(off, job=annotated(key, value)))


def test_the_image_is_that_of_main():
    made = main(job=annotated("image", "dev.local/vllm:1"))
    assert (made["image"], made["imagePullPolicy"]) == ("dev.local/vllm:1", "IfNotPresent")


PATCH = """
tolerations: [{key: spot, operator: Exists}]
serviceAccountName: mine
nodeSelector: {pool: null, zone: b}
initContainers: [{name: warm, image: a}, {name: warmer, image: a}]
containers:
  - name: main
    resources: {limits: {nvidia.com/gpu: 1}}
    envFrom: [{secretRef: {name: wandb}}, {configMapRef: {name: plain}}]
    env: [{name: KEY, valueFrom: {secretKeyRef: {name: wandb, key: k}}}]
"""


def test_a_patch_is_merged_and_the_driver_and_the_queue_know_of_it():
    settings = {"lmes-pod-tolerations": "[{key: gpu}]", "lmes-pod-node-selector": "{pool: a, os: linux}"}
    job = annotated("pod-patch", PATCH, pod={"container": {"resources": {"limits": {"cpu": "2"}}}})
    given = settings, [thing(apis.SECRET, "wandb")]
    spec = pod(*given, job=job)["spec"]
    (container,) = spec["containers"]
    assert [each["key"] for each in spec["tolerations"]] == ["gpu", "spot"]
    assert (spec["serviceAccountName"], spec["nodeSelector"]) == ("mine", {"os": "linux", "zone": "b"})
    assert container["resources"] == {"limits": {"cpu": "2", "nvidia.com/gpu": 1}}
    assert env(container).keys() == {"KEY", *env(main())}
    assert spec["volumes"][-1]["secret"]["secretName"] == "wandb"
    flags = " ".join(container["command"])
    assert flags.endswith(f"--has-gpu --secret-env KEY --secret-mount {R}/masked/0 --")
    assert "--termination-limit 3072" in flags
    queued = KIND.pod_sets(view(*given, job=job))[0].template["spec"]
    assert queued == with_volumes(spec, {"name": "ebb-driver", "emptyDir": {}})
    with pytest.raises(Blocked, match="waiting for Secret wandb"):
        pod(job=job)
