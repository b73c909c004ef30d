"""From a spec to its children, and to its faults."""

import base64
import io
import json
import zipfile
from datetime import UTC, datetime

import pytest
import yaml

from ebb.core import apis
from ebb.core.errors import Blocked, Invalid
from ebb.core.snapshot import Fixed, Snapshot
from ebb.kinds.lmevaljob.kind import KIND
from ebb.kinds.lmevaljob.validate import warnings
from ebb.kinds.view import View
from tests.support import samples, upstream
from tests.support.lmeval import arguments, plain_job

R = "/opt/app-root/src"
KEY = {"name": "login", "key": "k"}
S3 = dict.fromkeys(("accessKeyId", "secretAccessKey", "bucket", "region", "endpoint"), KEY) | {"path": "a/b"}
OCI = {"registry": KEY, "repository": "team/results", "username": KEY, "password": KEY}
ONLINE = {"lmes-allow-online": "true"}
HTTPS = arguments(base_url="HTTPS://model/v1")


def thing(api, name, namespace="team", **fields):
    return api.new(name, **fields) | {"metadata": {"name": name, "namespace": namespace}}


def view(settings=None, others=(), job=None, preview="", **spec):
    job = job or plain_job(**spec)
    job["metadata"] = {"name": "eval"} | job["metadata"] | {"namespace": "team", "uid": "abcdef"}
    config = thing(apis.CONFIG_MAP, "ebb-config", "ebb-system", data=settings or {})
    snapshot = Snapshot(Fixed([job, config, *others]), datetime(2026, 1, 1, tzinfo=UTC))
    return View(KIND, job, snapshot, preview=preview)


def children(*given, **options):
    seen = view(*given, **options)
    KIND.validate(seen)
    return {child["metadata"]["name"]: child for child in KIND.children(seen, lambda _, template: template)}


def pod(*given, **options):
    return next(child for child in children(*given, **options).values() if child["kind"] == "Pod")


def main(*given, **options):
    return pod(*given, **options)["spec"]["containers"][0]


def env(container):
    return {
        variable["name"]: variable.get("value", variable.get("valueFrom")) for variable in container["env"]
    }


def git(**fields):
    return {"taskNames": ["quiz"], "customTasks": {"source": {"git": {"url": "https://g/r", **fields}}}}


def recipe(custom=None, **fields):
    return {"taskRecipes": [{"card": {"name": "cards.a"}, **fields}], "custom": custom or {}}


def test_the_command_line_is_upstreams():
    made = main(
        {"lmes-allow-code-execution": "true"},
        modelArgs=arguments(pretrained="org/m", dtype="float32"),
        genArgs=arguments(temperature=0),
        taskList={"taskNames": ["a", "b"], "taskRecipes": [{"card": {"name": "cards.c"}}]},
        numFewShot=0,
        limit="0.5",
        logSamples=True,
        systemInstruction="Brief.",
        chatTemplate={"enabled": True, "name": "plain"},
        allowCodeExecution=True,
    )
    assert " ".join(made["args"]) == (
        f"python -m lm_eval --output_path {R}/output --model hf --model_args pretrained=org/m,dtype=float32"
        f" --tasks a,b,tr_0 --include_path {R}/my_tasks --num_fewshot 0 --limit 0.5"
        " --gen_kwargs temperature=0 --log_samples --batch_size 1 --system_instruction Brief."
        " --apply_chat_template plain --confirm_run_unsafe_code"
    )


@pytest.mark.parametrize(
    "model",
    ["openai-completions", "openai-chat-completions", "local-chat-completions", "watsonx_llm", "vllm"],
)
def test_every_model_type_is_passed_on(model):
    assert main(model=model)["args"][5:7] == ["--model", model]


def test_free_text_stays_text():
    args = main(systemInstruction="-say $(HF_TOKEN)", chatTemplate={"enabled": True})["args"]
    assert args[-2:] == ["--system_instruction=-say $$(HF_TOKEN)", "--apply_chat_template"]


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        *[(None, "99"), ("", "99"), ("auto", "auto"), ("auto:40", "auto:40"), ("auto:0", "auto:16")],
        *[("17", "16"), ("16", "16"), ("0", "1"), ("007", "7")],
    ],
)
def test_batch_size(asked, given):
    settings = {"lmes-max-batch-size": "16", "lmes-default-batch-size": "99"}
    assert main(settings, batchSize=asked)["args"][-2:] == ["--batch_size", given]


@pytest.mark.parametrize("permitted", [False, True])
@pytest.mark.parametrize("asked", [False, True])
def test_code_execution_takes_both_the_wish_and_the_permission(asked, permitted):
    made = pod(
        {"lmes-allow-code-execution": str(permitted)},
        allowCodeExecution=asked,
        modelArgs=arguments(pretrained="m", trust_remote_code=True),
        pod={"container": {"env": [{"name": "HF_ALLOW_CODE_EVAL", "value": "1"}]}},
    )
    container, on = made["spec"]["containers"][0], asked and permitted
    names = ("TRUST_REMOTE_CODE", "HF_DATASETS_TRUST_REMOTE_CODE", "UNITXT_ALLOW_UNVERIFIED_CODE")
    values = [env(container)[name] for name in (*names, "HF_ALLOW_CODE_EVAL")]
    assert values == (["1", "1", "True", "1"] if on else ["0", "0", "False", "0"])
    assert ("--confirm_run_unsafe_code" in container["args"]) == on
    assert ("--allow-code-execution" in container["command"]) == on
    assert ("trust_remote_code" in " ".join(container["args"])) == on
    denied = made["metadata"]["annotations"].get("ebb.dev/denied", "")
    assert ("allowCodeExecution is not permitted" in denied) == (asked and not permitted)


@pytest.mark.parametrize(
    ("settings", "spec", "online"),
    [
        (ONLINE, {"allowOnline": True}, True),
        ({}, {"allowOnline": True}, False),
        (ONLINE, {}, False),
        (ONLINE | {"lmes-online-by-default": "true"}, {}, True),
        (ONLINE | {"lmes-online-by-default": "true"}, {"allowOnline": False}, False),
        (ONLINE | {"lmes-online-by-default": "true"}, {"offline": {"storage": {}}}, False),
        ({"lmes-online-by-default": "true"}, {}, False),
    ],
)
def test_going_online(settings, spec, online):
    assert ("HF_HUB_OFFLINE" not in env(main(settings, **spec))) == online
    said = warnings(view(settings, modelArgs=arguments(pretrained="org/m"), **spec))
    assert any("org/m cannot be fetched" in line for line in said) == (not online and "offline" not in spec)


def test_the_platforms_permissions_replace_both_of_ebbs():
    platform = thing(apis.CONFIG_MAP, "trustyai-dsc-config", "ebb-system")
    platform["data"] = {"eval.lmeval.permitCodeExecution": "true"}
    variables = env(main(ONLINE, [platform], allowOnline=True, allowCodeExecution=True))
    assert (variables["HF_HUB_OFFLINE"], variables["HF_ALLOW_CODE_EVAL"]) == ("1", "1")


def test_settings_reach_the_pod_and_a_bad_one_is_ignored():
    spec = pod(
        {
            "lmes-pod-image": "registry.example/job:1",
            "lmes-image-pull-policy": "sometimes",
            "lmes-driver-port": "9000",
            "lmes-detect-device": "F",
            "lmes-pod-tolerations": "- {key: gpu, operator: Exists}",
            "lmes-pod-node-selector": "{gpu: true}",
            "lmes-pod-service-account": "evals",
            "lmes-pod-image-pull-secrets": "one, two",
        }
    )["spec"]
    container = spec["containers"][0]
    assert (container["image"], container["imagePullPolicy"]) == ("registry.example/job:1", "Always")
    assert "--listen-port 9000 --probe-port 9001" in " ".join(container["command"])
    assert container["readinessProbe"]["httpGet"]["port"] == 9001
    assert "--detect-device" not in container["command"]
    assert spec["tolerations"] == [{"key": "gpu", "operator": "Exists"}]
    assert (spec["nodeSelector"], spec["serviceAccountName"]) == ({"gpu": "true"}, "evals")
    assert spec["imagePullSecrets"] == [{"name": "one"}, {"name": "two"}]


def test_the_operators_variables_give_way_to_the_jobs_and_lift_no_ban():
    settings = {"lmes-pod-env": "{HF_ENDPOINT: 'http://mirror', LEVEL: 1, HF_ALLOW_CODE_EVAL: 1}"}
    given = {"container": {"env": [{"name": "LEVEL", "value": "2"}]}}
    spec = pod(settings, pod=given, offline={"storage": {"s3": S3}})["spec"]
    for container in (*spec["initContainers"], *spec["containers"]):
        assert (env(container)["HF_ENDPOINT"], env(container)["LEVEL"]) == ("http://mirror", "2")
        assert env(container).get("HF_ALLOW_CODE_EVAL", "0") == "0"


def test_the_pod_inherits_labels_and_annotations_but_not_ebbs_own():
    job = plain_job()
    job["metadata"] |= {
        "labels": {"a": "b", "ebb.dev/kind": "x"},
        "annotations": {"c": "d", "ebb.dev/run": ""},
    }
    metadata = pod(job=job)["metadata"]
    assert metadata["labels"] == {"app.kubernetes.io/name": "ta-lmes", "a": "b"}
    assert metadata["annotations"] == {"kubectl.kubernetes.io/default-container": "main", "c": "d"}


def test_a_partial_security_context_keeps_the_safe_defaults():
    wishes = {"securityContext": {"fsGroup": 7}, "container": {"securityContext": {"runAsUser": 7}}}
    spec = pod(pod=wishes)["spec"]
    seccomp = {"seccompProfile": {"type": "RuntimeDefault"}}
    assert spec["securityContext"] == {"runAsNonRoot": True, "fsGroup": 7, **seccomp}
    expected = {"allowPrivilegeEscalation": False, "capabilities": {"drop": ["ALL"]}, "runAsUser": 7}
    assert spec["containers"][0]["securityContext"] == expected


def test_a_default_gives_way_to_what_it_would_forbid():
    spec = pod(pod={"container": {"securityContext": {"runAsUser": 0, "privileged": True}}})["spec"]
    assert "runAsNonRoot" not in spec["securityContext"]
    assert "allowPrivilegeEscalation" not in spec["containers"][0]["securityContext"]


def test_transfers_run_in_ebbs_image_with_resources_and_main_gets_no_credentials():
    spec = pod(
        ONLINE | {"tools-image": "tools:1"},
        allowOnline=True,
        taskList=git(branch="dev"),
        offline={"storage": {"s3": S3}},
        outputs={"oci": OCI},
        pod={"sideCars": [{"name": "side", "image": "s"}]},
    )["spec"]
    container, side, uploader = spec["containers"]
    assert side == {"name": "side", "image": "s"}
    for transfer in (*spec["initContainers"], uploader):
        assert transfer["image"] == "tools:1"
        assert all(set(transfer["resources"][part]) == {"cpu", "memory"} for part in ("requests", "limits"))
    assert env(uploader)["OCI_TAG"] == "eval"
    assert "secretKeyRef" not in json.dumps(container)


def test_the_driver_is_told_of_every_secret_that_main_can_read():
    volumes = [
        {"name": "a", "secret": {"secretName": "s"}},
        {"name": "b", "projected": {"sources": [{"configMap": {"name": "c"}}, {"secret": {"name": "s"}}]}},
        {"name": "c", "projected": {"sources": [{"configMap": {"name": "c"}}]}},
    ]
    container = {
        "env": [{"name": "TOKEN", "valueFrom": {"secretKeyRef": KEY}}],
        "volumeMounts": [{"name": name, "mountPath": f"/{name}"} for name in "abc"],
    }
    command = " ".join(main(preview="native", pod={"volumes": volumes, "container": container})["command"])
    assert command.endswith("--secret-env TOKEN --secret-mount /a --secret-mount /b --")


@pytest.mark.parametrize(
    ("spec", "mounted", "path"),
    [
        ({"offline": {"storage": {"s3": S3, "pvcName": "c"}}}, False, "hf_home"),
        ({"offline": {"storage": {"s3": S3}}}, True, "hf_home"),
        ({"taskList": recipe()}, True, "my_tasks"),
    ],
)
def test_what_ebb_fetches_or_writes_for_a_job_is_its_pods_alone(spec, mounted, path):
    claim = {"persistentVolumeClaim": {"claimName": "c"}}
    mounts = [{"name": "mine", "mountPath": f"{R}/{path}/"}]
    wishes = {"volumes": [{"name": "mine", **claim}], "container": {"volumeMounts": mounts}}
    made = pod(preview="native", pod=wishes if mounted else {}, **spec)["spec"]
    volumes = {volume.pop("name"): volume for volume in made["volumes"]}
    at = {mount["mountPath"]: volumes[mount["name"]] for mount in made["containers"][0]["volumeMounts"]}
    assert (at[f"{R}/{path}"], at[f"{R}/{path}_volume"]) == ({"emptyDir": {}}, claim)


def test_recipes_and_artifacts_travel_as_files():
    card, prompt = json.dumps({"loader": {}, "pad": "x" * 200_000}), 'Say "a|b"\n$(HOME) \\'
    tasks = recipe(
        {"systemPrompts": [{"name": "my.prompt", "value": prompt}]},
        template={"name": "templates.t[a=b: #c]", "ref": "ignored"},
        systemPrompt={"ref": "my.prompt"},
        metrics=[{"name": "metrics.a"}, {"name": "metrics.b"}],
        numDemos=0,
    )
    tasks["taskRecipes"].append({"card": {"name": "ignored", "custom": card}, "format": "formats.f"})
    made = children(taskList=tasks)
    files = json.loads(made["eval-driver"]["data"]["task-files.json"])
    assert yaml.safe_load(files["tasks"]["tr_0.yaml"]) == {
        "task": "tr_0",
        "include": "unitxt",
        "recipe": "card=cards.a,template=templates.t[a=b: #c],system_prompt=system_prompts.my.prompt"
        ",metrics=[metrics.a,metrics.b],num_demos=0",
    }
    assert yaml.safe_load(files["tasks"]["tr_1.yaml"])["recipe"] == "card=cards.custom_0,format=formats.f"
    assert files["catalog"]["cards/custom_0.json"] == card
    assert json.loads(files["catalog"]["system_prompts/my/prompt.json"])["text"] == prompt
    assert len(json.dumps(made["eval"])) < 5000


def test_the_drivers_config_map_is_small_and_has_the_standard_library_alone():
    (driver,) = filter(apis.CONFIG_MAP.describes, children().values())
    program = base64.b64decode(driver["binaryData"]["driver"])
    assert len(program) < 56 * 1024
    with zipfile.ZipFile(io.BytesIO(program)) as archive:
        assert "__main__.py" in archive.namelist()
        assert not [name for name in archive.namelist() if b"from ebb." in archive.read(name)]


@pytest.mark.parametrize(
    ("trusted", "service", "merged"),
    [
        (
            {"ca-bundle.crt": "A" * 220_000, "odh-ca-bundle.crt": " \n"},
            {"service-ca.crt": "S"},
            "A" * 220_000 + "\nS",
        ),
        ({}, {"service-ca.crt": "S"}, "S"),
        ({}, {}, None),
    ],
    ids=["both", "service", "none"],
)
def test_the_ca_bundle(trusted, service, merged):
    sources = [
        thing(apis.CONFIG_MAP, "odh-trusted-ca-bundle", data=trusted),
        thing(apis.CONFIG_MAP, "openshift-service-ca.crt", data=service),
    ]
    made = children({}, sources, modelArgs=HTTPS)
    assert made.get("eval-ca-bundle", {}).get("data", {}).get("merged-ca-bundle.crt") == merged
    assert ("SSL_CERT_FILE" in env(made["eval"]["spec"]["containers"][0])) == bool(merged)
    assert "eval-ca-bundle" not in children(
        {}, sources, modelArgs=HTTPS + arguments(verify_certificate=False)
    )


def test_the_managed_claim_is_made_only_if_absent():
    outputs = {"pvcManaged": {"size": "5Gi"}, "pvcName": "loses"}
    assert children(outputs=outputs)["eval-pvc"]["spec"]["resources"] == {"requests": {"storage": "5Gi"}}
    assert "eval-pvc" not in children({}, [thing(apis.CLAIM, "eval-pvc")], outputs=outputs)


def test_one_claim_may_serve_for_assets_and_outputs():
    both = {"outputs": {"pvcName": "c"}, "offline": {"storage": {"pvcName": "c"}}}
    volumes = pod({}, [thing(apis.CLAIM, "c")], **both)["spec"]["volumes"]
    assert len([volume for volume in volumes if "persistentVolumeClaim" in volume]) == 1


@pytest.mark.parametrize("name", ["a.b", "n" * 213])
def test_any_job_name_gives_valid_names(name):
    seen = view(job=plain_job(name))
    assert [pod_set.name for pod_set in KIND.pod_sets(seen)] == ["main"]
    assert max(map(len, children(job=plain_job(name)))) <= 253


@pytest.mark.parametrize(
    ("volume", "problem"),
    [
        ({"secret": {"secretName": "s"}}, "Secret s .* does not exist"),
        ({"projected": {"sources": [{"configMap": {"name": "c"}}]}}, "ConfigMap c .* does not exist"),
        ({"configMap": {"name": "there", "items": [{"key": "k", "path": "p"}]}}, "has no key k"),
    ],
)
def test_a_volume_that_would_hang_the_pod_blocks_the_job(volume, problem):
    there = thing(apis.CONFIG_MAP, "there", data={})
    with pytest.raises(Blocked, match=problem):
        children({}, [there], pod={"volumes": [{"name": "v", **volume}]})
    assert children(preview="native", pod={"volumes": [{"name": "v", **volume}]})


def test_an_optional_volume_blocks_nothing():
    assert pod(pod={"volumes": [{"name": "v", "secret": {"secretName": "s", "optional": True}}]})


def custom(section, value, name="a"):
    return recipe({section: [{"name": name, "value": value}]})


@pytest.mark.parametrize(
    ("spec", "field"),
    [
        ({"model": "a b"}, "model"),
        ({"modelArgs": [{"name": "a"}]}, "modelArgs[0].value"),
        ({"genArgs": arguments(trust_remote_code=1)}, "genArgs[0].value"),
        ({"modelArgs": arguments(a='[{"trust_remote_cod\\u0065": true}]')}, "modelArgs[0].value"),
        ({"limit": "5."}, "limit"),
        ({"limit": 5}, "limit"),
        ({"batchSize": "-1"}, "batchSize"),
        ({"batchSize": "9" * 5000}, "batchSize"),
        ({"numFewShot": -1}, "numFewShot"),
        ({"systemInstruction": "x" * 131072}, "systemInstruction"),
        ({"chatTemplate": {"enabled": True, "name": "a\0"}}, "chatTemplate.name"),
        ({"taskList": {"taskNames": []}}, "taskList"),
        ({"taskList": recipe(card={})}, "taskList.taskRecipes[0].card"),
        ({"taskList": recipe(card={"custom": "{}"})}, "taskList.taskRecipes[0].card.custom"),
        ({"taskList": recipe(card={"custom": "[" * 99999})}, "taskList.taskRecipes[0].card.custom"),
        ({"taskList": recipe(metrics=[{"ref": "a"}])}, "taskList.taskRecipes[0].metrics[0].ref"),
        ({"taskList": recipe(template={"name": "a,b=c"})}, "taskList.taskRecipes[0].template.name"),
        ({"taskList": recipe(format="a\nb: c")}, "taskList.taskRecipes[0].format"),
        ({"taskList": custom("templates", '{"input_format": ""}')}, "taskList.custom.templates[0].value"),
        ({"taskList": custom("metrics", "[]")}, "taskList.custom.metrics[0].value"),
        (
            {"taskList": custom("tasks", '{"__type__": "x", "input_fields": 1}')},
            "taskList.custom.tasks[0].value",
        ),
        ({"taskList": custom("systemPrompts", "", "a|b")}, "taskList.custom.systemPrompts[0].name"),
        ({"taskList": custom("systemPrompts", "", "../a")}, "taskList.custom.systemPrompts[0].name"),
        ({"taskList": custom("systemPrompts", "x" * 1_000_000)}, "taskList"),
        ({"taskList": git(branch="-x")}, "taskList.customTasks.source.git.branch"),
        ({"taskList": git(commit="abc")}, "taskList.customTasks.source.git.commit"),
        ({"taskList": git(path="..")}, "taskList.customTasks.source.git.path"),
        ({"taskList": git()}, "allowOnline"),
        ({"outputs": {"pvcManaged": {}}}, "outputs.pvcManaged.size"),
        ({"outputs": {"pvcManaged": {"size": "5 GB"}}}, "outputs.pvcManaged.size"),
        ({"outputs": {"pvcManaged": {"size": "0Gi"}}}, "outputs.pvcManaged.size"),
        ({"outputs": {"oci": OCI | {"password": None}}}, "outputs.oci"),
        ({"outputs": {"oci": OCI | {"dockerConfigJson": KEY}}}, "outputs.oci"),
        ({"offline": {"storage": {"s3": S3 | {"path": "a/../b"}}}}, "offline.storage.s3.path"),
        ({"pod": {"container": {"env": [{"value": "a"}]}}}, "pod.container.env[0].name"),
        ({"pod": {"container": {"env": [{"name": "a", "value": 1}]}}}, "pod.container.env[0].value"),
        ({"pod": {"volumes": [{"name": "shared", "emptyDir": {}}]}}, "pod.volumes[0].name"),
        ({"pod": {"sideCars": [{"name": "main", "image": "i"}]}}, "pod.sideCars[0].name"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_names_its_field(spec, field):
    with pytest.raises(Invalid) as caught:
        KIND.validate(view(**spec))
    assert [fault.field for fault in caught.value.faults] == [f"spec.{field}"]


def test_every_fault_is_reported_at_once():
    with pytest.raises(Invalid, match=r"spec\.limit.*spec\.batchSize.*spec\.taskList"):
        KIND.validate(view(limit="1.", batchSize="many", taskList={}))


@upstream.needed
def test_the_schema_has_every_field_of_upstreams():
    def fields(schema, at=""):
        yield at, schema["type"], tuple(sorted(schema.get("required", [])))
        if not at.startswith(".spec.pod.") or at == ".spec.pod.container":
            for name, inner in schema.get("items", schema).get("properties", {}).items():
                yield from fields(inner, f"{at}.{name}")

    def outline(crd):
        return set(fields(crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"])) - {("", "object", ())}

    (theirs,) = upstream.documents("crds/trustyai.opendatahub.io_lmevaljobs.yaml")
    assert outline(KIND.definitions[0].crd()) - {("", "object", ("spec",))} == outline(theirs)


@pytest.mark.parametrize(
    "path",
    [*samples.examples("lmevaljob"), *upstream.files("lmevaljob/*")],
    ids=lambda path: f"{path.parent.parent.name}-{path.stem}",
)
def test_the_examples_and_upstreams_samples_are_valid(path):
    document = yaml.safe_load(path.read_text())
    if document["kind"] == "ConfigMap":
        items = [json.loads(line) for line in document["data"]["everyday_facts.jsonl"].splitlines()]
        assert items and all(item["answer"] in item["choices"] for item in items)
    else:
        assert pod(job=document, preview="native")
