import copy
import cProfile
import json
from pathlib import Path
from unittest.mock import patch

import pytest
import yaml

from ebb import manifests
from ebb.manifests import checks, files, tree
from ebb.manifests.origins import Origins
from tests.support import manifest_files, modeltraining, samples, upstream
from tests.support.cli import invoke, named, shell_job, train_job
from tests.support.lmeval import plain_job

ROOT = Path(__file__).parents[3]
JOB = """\
apiVersion: trustyai.opendatahub.io/v1alpha1
kind: LMEvalJob
metadata:
  name: quiz
spec:
  model: hf
  taskList:
    taskNames: [quiz]
"""


def lint(text, code):
    return invoke("lint", "-f", "-", input=text, code=code).output.splitlines()


def render(*objects, options=(), code=0):
    return invoke("render", "-f", "-", *options, input=manifests.dump(objects), code=code)


def test_every_fault_is_named_with_its_line_and_its_cure():
    text = JOB.replace("name: quiz", "name: Quiz") + "  limit: no\n  logSample: true\n"
    name, *rest = lint(text, 1)
    assert name.startswith("<stdin>:4: LMEvalJob/Quiz: metadata.name: must be at most 253 lower-case")
    assert rest == [
        "<stdin>:9: LMEvalJob/Quiz: spec.limit: must be a string; put the value in quotes",
        "<stdin>:10: LMEvalJob/Quiz: spec.logSample: unknown field; did you mean logSamples?",
        "Error: 3 faults",
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "said"),
    [
        ("LMEvalJob", "LMEvaljob", "kind: unknown kind; did you mean LMEvalJob?"),
        ("LMEvalJob", "LMEvalJobs", "kind: unknown kind; did you mean LMEvalJob?"),
        ("LMEvalJob", "ＬＭＥｖａｌＪｏｂ", "kind: unknown kind; did you mean LMEvalJob?"),
        ("v1alpha1", "v1", "apiVersion: must be trustyai.opendatahub.io/v1alpha1"),
        ("trustyai.opendatahub.io/v1alpha1", "v1", "apiVersion: must be trustyai.opendatahub.io/v1alpha1"),
        ("spec:", "spce:", "spce: unknown field; did you mean spec?"),
        ("name: quiz", "name: quiz\n  annotations: {ebb.dev/after: nonsense}", "must be KIND/NAME"),
    ],
)
def test_a_slip_outside_the_spec_is_caught(right, wrong, said):
    assert said in "\n".join(lint(JOB.replace(right, wrong), 1))


def test_ebbs_own_settings_are_checked():
    config = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: ebb-config}, data: {kinds: no}}"
    assert "data.kinds: must be a string; put the value in quotes" in lint(JOB + config, 1)[0]


def test_numbers_and_booleans_need_no_quotes_and_stay_as_they_were_typed():
    text = JOB.replace(
        "name: quiz", "name: quiz\n  labels: {v: 1.10}\n  annotations: {ebb.dev/retries: 0}"
    ) + (
        "  limit: 0.50\n  batchSize: 8\n  numFewShot: 2\n"
        "  modelArgs: [{name: a, value: 010}, {name: b, value: 1e3}, {name: c, value: False}]\n"
        "  pod: {container: {env: [{name: A, value: 1.0}]}}\n"
    )
    output = invoke("render", "-f", "-", input=text).output
    (pod,) = (each for each in yaml.safe_load_all(output) if each["kind"] == "Pod")
    main = pod["spec"]["containers"][0]
    assert {"a=010,b=1e3,c=False", "0.50", "8"} <= set(main["args"])
    assert pod["metadata"]["labels"]["v"] == "1.10" and {"name": "A", "value": "1.0"} in main["env"]


def test_other_kinds_are_skipped():
    others = "---\n{apiVersion: v1, kind: Secret}\n---\n{apiVersion: temporal.io/v1, kind: Connection}\n"
    assert lint(JOB + others, 0) == ["No faults in 1 object; 2 of another kind skipped."]


def kubeflow_job(kind, version="kubeflow.org/v1"):
    return f"{{apiVersion: {version}, kind: {kind}, metadata: {{name: old}}, spec: {{}}}}"


@pytest.mark.parametrize("kind", ["TFJob", "XGBoostJob", "PaddleJob", "JAXJob", "MXJob"])
def test_a_kubeflow_job_of_another_kind_gets_a_warning(kind, tmp_path):
    said = f"<stdin>:1: warning: {kind}/old: kind: Ebb does not serve this kind of job"
    assert lint(kubeflow_job(kind), 0)[0].startswith(said)
    (no_cluster := tmp_path / "config").touch()
    run = invoke("run", "-f", "-", input=kubeflow_job(kind), kubeconfig=no_cluster, code=1)
    assert run.stderr.startswith(said)


def test_an_older_mpijob_is_named_as_such_and_a_notebook_is_no_job():
    said = "apiVersion: must be kubeflow.org/v2beta1; Ebb does not serve MPIJob of kubeflow.org/v1"
    assert lint(kubeflow_job("MPIJob"), 1) == [f"<stdin>:1: MPIJob/old: {said}", "Error: 1 fault"]
    assert lint(kubeflow_job("Notebook"), 0) == ["No faults in 0 objects; 1 of another kind skipped."]


def test_a_repeated_key_is_a_warning_since_kubectl_takes_the_last():
    assert lint(JOB + "  model: hf\n", 0)[0] == (
        "<stdin>:9: warning: model is given twice; the one on line 6 is lost"
    )


def test_files_without_objects_do_not_pass():
    assert lint("# nothing\n", 1) == ["Error: the files hold no objects"]


def test_a_reference_outside_the_files_warns_in_lint_and_stops_render():
    job = train_job("fit", runtime="elsewhere")
    assert "warning: TrainJob/fit: going by these files alone" in lint(manifests.dump([job]), 0)[0]
    refused = render(job, code=1)
    assert "elsewhere" in refused.stderr
    assert not refused.stdout


def test_a_name_cannot_control_the_terminal():
    result = invoke("lint", "-f", "-", input=JOB + '  "\\e]0;owned\\a": 1\n', code=1)
    assert "\\x1b]0;owned\\x07" in result.output
    assert "\x1b" not in result.output


@pytest.mark.parametrize(("options", "work"), [((), "TaskRun"), (("--backend", "native"), "Pod")])
def test_render_shows_either_back_end_and_no_secret(options, work):
    output = render(modeltraining.training(), *modeltraining.references(), options=options).stdout
    children = {child["kind"]: child for child in yaml.safe_load_all(output)}
    assert {work} == children.keys() & {"TaskRun", "Pod"}
    secret = children["Secret"]
    assert set((secret.get("data") or secret["stringData"]).values()) == {"*****"}
    assert not any(value in output for value in modeltraining.SECRETS)


def test_render_takes_a_generated_name_and_a_namespace():
    job = plain_job() | {"metadata": {"generateName": "quiz-"}}
    listing = json.loads(render(job, options=("-n", "team", "-o", "json")).stdout)
    (pod,) = (child for child in listing["items"] if child["kind"] == "Pod")
    assert (pod["metadata"]["namespace"], pod["metadata"]["name"]) == ("team", "quiz-xxxxx")


def places(value, path=()):
    members = (
        value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    )
    for key, member in members:
        yield (*path, key)
        yield from places(member, (*path, key))


def bundles():
    marked = {"labels": {"a": "b"}, "annotations": {"ebb.dev/after": "mpijob/x"}}
    config = modeltraining.config({"lmes-allow-online": "true"})
    runtime = manifest_files.read([ROOT / "eventing/runtimes/torch.yaml"])[0].obj
    secret = modeltraining.secret("keys", password="x")
    return {
        "lmevaljob": [named(plain_job(), namespace="team", **marked), config],
        "trainjob": [train_job("fit"), runtime],
        "mpijob": [shell_job("pi")],
        "modeltraining": [modeltraining.training(), *modeltraining.references(), secret],
    }


@pytest.mark.parametrize("kind", bundles())
def test_no_wrong_value_anywhere_gives_a_traceback(kind):
    bundle = bundles()[kind]
    verdicts = set()
    for number, path in enumerate(places(bundle)):
        for wrong in (None, 5, ("x", [None], {"x": []})[number % 3]):
            broken = copy.deepcopy(bundle)
            holder = broken
            for step in path[:-1]:
                holder = holder[step]
            holder[path[-1]] = wrong
            root = tree.parse(json.dumps({"kind": "List", "items": broken})).roots[0]
            documents = [d for d in files.objects_in(root, "x") if isinstance(d, manifests.Document)]
            verdicts.add(any(not finding.warning for finding in checks.check_all(documents)))
    assert verdicts == {True, False}


def test_the_examples_pass():
    paths = [path for path in (ROOT / "examples").glob("*/*.yaml") if "\nkind:" in path.read_text()]
    assert {path.parent.name for path in paths} >= set(samples.FOLDERS)
    assert invoke("lint", "-f", *paths, ROOT / "eventing/runtimes/torch.yaml").stdout.startswith("No faults")


@upstream.needed
@pytest.mark.parametrize("folder", ["lmevaljob", "mpijob", "modeltraining", "trainjob/runtimes"])
def test_upstreams_samples_pass(folder):
    assert invoke("lint", "-f", upstream.ROOT / folder).stdout.startswith("No faults")


def test_a_generated_key_does_not_change_what_is_rendered():
    assert render(shell_job("pi")).stdout == render(shell_job("pi")).stdout


def test_a_fault_in_a_pod_is_named_where_it_was_written():
    mount = "  pod:\n    container:\n      volumeMounts: [{name: data, mountPath: /data, readonly: true}]\n"
    at = "<stdin>:11: %sLMEvalJob/quiz: spec.pod.container.volumeMounts[0]."
    assert lint(JOB + mount, 1)[:2] == [
        at % "warning: " + "readonly: unknown field, which the API server drops; did you mean readOnly?",
        at % "" + "name: the pod has no volume data",
    ]
    runtime = yaml.safe_load((ROOT / "eventing/runtimes/torch.yaml").read_text())
    step = runtime["spec"]["template"]["spec"]["replicatedJobs"][0]
    step["template"]["spec"]["template"]["spec"]["containers"][0]["ports"] = [{"containerPort": 70000}]
    jobs = [train_job("a", resourcesPerNode={"limits": {"gpu": 1}}), runtime]
    jobs.append(shell_job("b", pod={"tolerations": [{"key": "a", "effect": "Never"}]}))
    said = "\n".join(lint(manifests.dump(jobs), 1))
    assert "TrainJob/a: spec.trainer.resourcesPerNode.limits.gpu: expected cpu" in said
    assert "TrainJob/a: in its pod, spec.containers[node].ports[0].containerPort: expected a number" in said
    assert "MPIJob/b: spec.mpiReplicaSpecs.Launcher.template.spec.tolerations[0].effect: expected one" in said


def test_render_leaves_the_driver_out_only_on_a_terminal(monkeypatch):
    whole = render(plain_job()).stdout
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True)
    short = render(plain_job()).stdout
    assert len(short) < 6000 < 28000 < len(whole) and "kB, left out on a terminal" in short


def with_workers(workers, variables, **more):
    job = shell_job(
        "a", container={"env": [{"name": f"V{n}", "value": "x", **more} for n in range(variables)]}
    )
    roles = job["spec"]["mpiReplicaSpecs"]
    roles["Worker"] = roles["Launcher"] | {"replicas": workers}
    return [job]


@pytest.mark.parametrize(
    ("verb", "make"),
    [
        ("lint", lambda size: [shell_job(f"job-{n}") for n in range(size)]),
        ("render", lambda size: [shell_job(f"job-{n}") for n in range(size)]),
        ("lint", lambda size: with_workers(size, 3)),
        ("lint", lambda size: with_workers(2, size, valueFrom={"fieldRef": {"fieldPath": "metadata.name"}})),
        ("lint", lambda size: [shell_job("a", pod={f"field{n:02}": 1 for n in range(size)})]),
        ("lint", lambda size: [named(shell_job("a"), labels={f"a {n:02}": "" for n in range(size)})]),
    ],
)
def test_each_job_worker_or_fault_takes_as_many_calls_as_the_one_before(verb, make):
    def calls(size):
        text = manifests.dump(make(size))
        with cProfile.Profile() as profile:
            invoke(verb, "-f", "-", input=text, code=None)
        return sum(entry.callcount for entry in profile.getstats())

    _imports, few, more, most = map(calls, (1, 1, 6, 11))
    assert 0 < most - more <= 1.01 * (more - few)


def test_a_fault_that_many_workers_share_is_traced_and_named_once_at_its_own_place():
    (job,) = with_workers(3, 80, valueFrom={"fieldRef": {"fieldPath": "metadata.name"}})
    with patch.object(Origins, "of", autospec=True, side_effect=Origins.of) as traced:
        said = lint(manifests.dump([job]), 1)[:-1]
    assert traced.call_count == 80
    assert [line.partition(".containers[0].")[2].partition(":")[0] for line in said] == [
        f"env[{n}].valueFrom" for n in range(80)
    ]
