"""The four functions against a real API server. The test plays the kubelet and Tekton."""

import itertools
import json

import pytest

from ebb.core import apis, objects, well_known, work
from ebb.core.apis import Ref
from ebb.core.errors import Refused
from ebb.core.snapshot import Snapshot
from ebb.kinds.modeltraining import support
from ebb.kinds.modeltraining.kind import KIND
from ebb.kinds.view import View
from tests.support.cluster import Kubectl, fresh_namespace
from tests.support.modeltraining import (
    ARTIFACT,
    NOW,
    RUNNING,
    SECRETS,
    children,
    code,
    decoded,
    ended,
    pod_status,
    references,
    run_status,
    secret,
    store,
    succeeded_pod,
    succeeded_run,
    toolchain,
    training,
)
from tests.support.plane import Plane


class World(Plane):
    def __init__(self, kubeconfig, namespace, tekton):
        super().__init__(kubeconfig)
        self.namespace, self.tekton = namespace, tekton
        for obj in references():
            self.add(obj)

    def add(self, obj):
        return self.create(obj, self.namespace)

    def start(self, name, **changes):
        return self.settle(self.add(training(name, **changes)))

    def child(self, api, name):
        return self.get(Ref(api, self.namespace, name))

    def work(self, job):
        name = objects.name(job)
        return self.child(apis.TASKRUN, name) if self.tekton else self.child(apis.POD, f"{name}-pod")

    def inputs(self, job):
        data = self.child(apis.CONFIG_MAP, f"{objects.name(job)}-mt-inputs")["data"]
        return json.loads(data["mt.json"])["modelTraining"]["spec"]

    def result(self, job, suffix=""):
        return decoded(
            self.child(apis.CONFIG_MAP, f"{objects.name(job)}-mt-result{suffix}")["binaryData"]["result"]
        )

    def play(self, job, pod, run):
        self.set_status(self.work(job), run if self.tekton else pod)
        return self.settle(job)

    def train(self, job):
        return self.play(job, pod_status("Pending", ended(), RUNNING), run_status("Unknown", "Running"))

    def finish(self, job):
        return self.play(job, succeeded_pod(), succeeded_run())


@pytest.fixture(scope="module")
def native(kubeconfig):
    with fresh_namespace(kubeconfig) as namespace:
        yield World(kubeconfig, namespace, tekton=False)


@pytest.fixture(scope="module")
def tekton(request):
    """Tekton's real CRD. Ebb's client asks for strict validation."""
    kubeconfig = request.getfixturevalue("upstream_kubeconfig")
    Kubectl(kubeconfig).install_crds(*(definition.crd() for definition in KIND.definitions))
    with fresh_namespace(kubeconfig) as namespace:
        yield World(kubeconfig, namespace, tekton=True)


@pytest.fixture(params=["native", "tekton"])
def world(request):
    return request.getfixturevalue(request.param)


def brief(job):
    return job["status"]["state"], job["status"]["reason"]


def test_a_training_runs_and_succeeds_with_its_artifact_in_one_write(world):
    world.writes.clear()
    job = world.start("plain")
    assert brief(job) == ("scheduling", "Pending") and work.is_released(world.work(job))
    assert world.result(job) == support.NO_ARTIFACT
    assert brief(world.train(job)) == ("running", "Running")
    assert world.finish(job)["status"]["artifacts"] == [ARTIFACT] == [world.result(job)]
    statuses = [call.body["status"] for call in world.writes if call.path.endswith("/plain/status")]
    assert [s.get("artifacts") for s in statuses if s["state"] == "succeeded"] == [[ARTIFACT]]
    assert world.work(job) and not world.timers(job)
    told = json.dumps([[c for c in world.writes if "/secrets" not in c.path], world.cloudevents], default=str)
    assert not [text for text in SECRETS if text in told + repr(world.invocations)]


def test_a_crash_at_any_write_leaves_one_training(world):
    for point in itertools.count():
        job, countdown = world.add(training(f"crash-{point}")), itertools.count(point, -1)

        def die(call, countdown=countdown):
            if call.method != "GET" and next(countdown) <= 0:
                raise SystemExit

        world.before_call = die
        try:
            world.run("reconcile", job)
            break
        except SystemExit:
            early = world.work(job)
        finally:
            world.before_call = None
        world.writes.clear()
        assert brief(world.settle(job)) == ("scheduling", "Pending")
        assert work.is_released(world.work(job))
        assert objects.uid(early or world.work(job)) == objects.uid(world.work(job))
        assert not [call for call in world.writes if call.method == "DELETE"]
    assert point >= 7  # three of support, the work, its record, its release, the status


def test_deleted_work_ends_the_training_and_is_not_made_again(world):
    job = world.train(world.start("lost"))
    world.client.delete(apis.ref_of(world.work(job)))
    assert brief(world.settle(job)) == ("failed", "WorkLost")
    assert world.work(job) is None


def test_a_missing_reference_is_told_and_waited_for(world):
    job = world.start("patient", toolchain="later", outputConnection="later")
    assert brief(job) == ("scheduling", "ConnectionNotFound") and world.timers(job)
    assert "no ToolchainIntegration later" in job["status"]["message"]
    world.add(toolchain("later"))
    world.add(store("later", keyID=None, keySecret=None, secretRef={"name": "later"}))
    assert brief(world.settle(job)) == ("scheduling", "SecretNotFound") and not world.work(job)
    world.add(secret("later", keyID="a", keySecret="b"))
    assert brief(world.settle(job)) == ("scheduling", "Pending")
    assert world.work(job) and world.finish(job) and not world.timers(job)


def test_faults_are_told_and_a_corrected_training_runs(native):
    job = native.start("wrong", resources={"limits": {"cpu": "lots"}}, outputConnection="code")
    assert brief(job) == ("failed", "InvalidSpec") and not native.work(job)
    assert all(f"spec.{field}" in job["status"]["message"] for field in ("resources", "outputConnection"))
    native.patch(job, {"spec": {"resources": None, "outputConnection": "store"}})
    assert brief(native.settle(job)) == ("scheduling", "Pending")


def test_inputs_are_frozen_while_it_runs_and_a_new_run_takes_the_edit(world):
    connection = world.add(code("fleeting"))
    job = world.train(world.start("edited", algorithmSource={"vcs": {"connection": "fleeting"}}))
    first = objects.uid(world.work(job))
    world.client.delete(apis.ref_of(connection))
    world.patch(
        job, {"spec": {"model": {"version": "2"}, "algorithmSource": {"vcs": {"connection": "code"}}}}
    )
    assert brief(world.settle(job)) == ("running", "Running")
    assert (world.inputs(job)["model"]["version"], objects.uid(world.work(job))) == ("1.0", first)

    job = world.finish(job)
    assert brief(job) == ("scheduling", "Pending") and "artifacts" not in job["status"]
    assert world.inputs(job)["model"]["version"] == "2" and objects.uid(world.work(job)) != first
    assert (world.result(job), world.result(job, "-1")) == (support.NO_ARTIFACT, ARTIFACT)
    assert set(world.child(apis.SECRET, "edited-mt-credentials")["data"]) == {"code", "store"}


def test_state_unknown_restarts_a_running_training_once(world):
    job = world.train(world.start("again"))
    first = objects.uid(world.work(job))
    world.set_status(job, {"state": "unknown"})
    assert brief(world.settle(job)) == ("scheduling", "Pending")
    assert objects.uid(world.work(job)) != first and world.ledger(job).run == 2


def test_suspend_resume_cancel_and_rerun(world):
    job = world.start("managed", suspend=True)
    assert brief(job) == ("scheduling", "Suspended") and not world.work(job)
    for suspend in (False, True, False):
        world.patch(job, {"spec": {"suspend": suspend}})
        assert brief(world.settle(job)) == ("scheduling", "Suspended" if suspend else "Pending")
        assert (world.work(job) is None) is suspend
    world.train(job)
    world.annotate(job, well_known.CANCEL, "true")
    assert brief(world.settle(job)) == ("failed", "TaskRunCancelled")
    if world.tekton:
        assert world.work(job)["spec"]["status"] == "TaskRunCancelled"
    else:
        assert world.work(job) is None
    world.annotate(job, well_known.RERUN, "1")
    assert brief(world.settle(job)) == ("scheduling", "Pending")
    assert brief(world.finish(job)) == ("succeeded", "Succeeded")


def steps_ended(world, job, **reports):
    """These steps have ended well with these reports, and the next one runs."""
    states = {step: ended(0, report, tekton=world.tekton) for step, report in reports.items()}
    steps = [{"name": step} | state for step, state in states.items()]
    return world.play(job, pod_status("Running", **states), run_status("Unknown", "Running", steps=steps))


def test_a_failed_upload_waits_and_gets_the_fixed_credentials(world):
    keys = world.add(secret("rotated", keyID="id", keySecret="old"))
    connection = world.add(store("rotated", keyID=None, keySecret=None, secretRef={"name": "rotated"}))
    job = world.start("kept", outputConnection="rotated")
    reports = {"setup": {}, "trainer": {}, "result": {"waiting": "AccessDenied"}}
    job = steps_ended(world, job, **reports)

    def key():
        return decoded(world.child(apis.SECRET, "kept-mt-credentials")["data"]["rotated"])[
            "secret_access_key"
        ]

    assert brief(job) == ("running", "UploadFailed") and world.timers(job)
    assert "AccessDenied. Fix the Connection" in job["status"]["message"]
    world.patch(job, {"spec": {"suspend": True}})  # it waits for the upload
    world.client.delete(apis.ref_of(keys))
    assert "rotated refers to, does not exist" in world.settle(job)["status"]["message"]
    world.add(secret("rotated", keyID="id", keySecret="new"))
    world.patch(connection, {"spec": {"uri": "s3://elsewhere"}})
    assert "must stay s3://bucket/models" in world.settle(job)["status"]["message"] and key() == "old"
    world.patch(connection, {"spec": {"uri": "s3://bucket/models"}})
    assert brief(world.settle(job)) == ("running", "UploadFailed") and key() == "new"
    assert steps_ended(world, job, **reports, retry=ARTIFACT)["status"]["artifacts"] == [ARTIFACT]
    assert world.work(job) and not world.timers(job)


def test_a_cancel_stops_an_upload_that_waits(native):
    job = steps_ended(native, native.start("given-up"), setup={}, trainer={}, result={"waiting": "no"})
    native.annotate(job, well_known.CANCEL, "true")
    assert brief(native.settle(job)) == ("failed", "TaskRunCancelled") and native.work(job) is None


def test_each_run_of_a_fixed_name_leads_to_its_own_model(native):
    model = {"name": "wine", "version": "1", "artifactNameTemplate": ARTIFACT["artifactName"]}
    job = native.finish(native.start("fixed", model=model))
    native.annotate(job, well_known.RERUN, "1")
    job = native.finish(native.settle(job))
    first = native.child(apis.CONFIG_MAP, "fixed-mt-result-1")["data"]["url"]
    (second,) = support.artifact_urls(View(KIND, job, Snapshot(native.client, NOW)))
    own = f"s3://bucket/models/runs/fixed-{objects.uid(job)[:8]}-{{}}/{ARTIFACT['artifactName']}"
    assert (first, second) == (own.format(1), own.format(2))


@pytest.mark.parametrize("ends_at_once", [False, True])
def test_the_first_host_key_outlasts_its_training_and_is_not_replaced(world, ends_at_once):
    name = f"host-{ends_at_once}".lower()
    world.add(code(name, uri=f"git@{name}.example.com:wine.git"))
    for key in ("first", "second"):
        job = world.start(f"{name}-{key}", algorithmSource={"vcs": {"connection": name}})
        stored = {"trainer": {}, "result": ARTIFACT} if ends_at_once else {}
        job = steps_ended(world, job, setup={"hostKey": key}, **stored)
        spec = world.work(job)["spec"]
        (inputs,) = (v for v in spec.get("taskSpec", spec)["volumes"] if v["name"] == "inputs")
        kept = world.child(apis.CONFIG_MAP, inputs["projected"]["sources"][1]["configMap"]["name"])
        assert kept["data"] == {"known_hosts": "first"} and not objects.controller(kept)
    if ends_at_once:
        world.client.delete(apis.ref_of(kept))
        world.settle(job)
        assert world.get(apis.ref_of(kept)) is None


def tektons_pod(world, job, status):
    run = world.work(job)
    metadata = {"name": f"{objects.name(run)}-pod", "ownerReferences": [objects.owner_reference(run)]}
    steps = [{"name": f"step-{step}", "image": "x"} for step in ("setup", "trainer", "result", "retry")]
    pod = world.add(apis.POD.new("", metadata=metadata, spec={"restartPolicy": "Never", "containers": steps}))
    world.set_status(pod, status)
    world.set_status(run, run_status("Unknown", "Running", pod=metadata["name"]))


def test_a_killed_trainer_fails_the_job_while_the_taskrun_says_running(tekton):
    job = tekton.start("killed")
    tektons_pod(tekton, job, pod_status("Running", ended(), ended(137), RUNNING, tekton=True))
    status = tekton.settle(job)["status"]
    assert (status["state"], status["exitCode"]) == ("failed", 137)
    assert tekton.work(job)["spec"]["status"] == "TaskRunCancelled"


def test_a_taskrun_that_upstreams_operator_started_runs_on(tekton):
    job = tekton.add(training("inherited"))
    owners = {"ownerReferences": [objects.owner_reference(job)]}
    spec = {"taskSpec": {"steps": [{"name": "trainer", "image": "x"}]}}
    run = tekton.add(apis.TASKRUN.new("", metadata={"name": "inherited"} | owners, spec=spec))
    result = tekton.add(apis.CONFIG_MAP.new("", metadata={"name": "inherited-mt-result"} | owners))
    tekton.patch(result, {"binaryData": support.result_data({"commitID": "abc"})})
    tekton.set_status(job, {"state": "running"})
    assert brief(tekton.train(job)) == ("running", "Running")
    assert objects.uid(tekton.work(job)) == objects.uid(run) and tekton.result(job)["commitID"] == "abc"
    tekton.patch(result, {"binaryData": support.result_data(ARTIFACT)})
    assert tekton.play(job, None, run_status("True", "Succeeded"))["status"]["artifacts"] == [ARTIFACT]


def test_the_fullest_work_passes_strict_validation(world, request):
    settings = {
        "training.gpuNodePools": [{"nodeSelector": {"pool": "gpu"}}],
        "training.gpuTolerations": [{"key": "gpu", "operator": "Exists"}],
        "training.securityContext": {"runAsUser": 65534},
        "training.serviceAccount": "default",
    }
    job = training("full", resources={"limits": {"gpu": "1"}}, envs=[{"name": "A", "value": "$(params.a)"}])
    role = store(role="role", keyID=None, keySecret=None)
    made = children(job, role, tekton=world.tekton, settings=settings)
    child = made["TaskRun" if world.tekton else "Pod"]
    kubectl = Kubectl(request.getfixturevalue("upstream_kubeconfig" if world.tekton else "kubeconfig"))
    create = ("create", "-n", world.namespace, "--validate=strict", "--dry-run=server", "-f", "-")
    kubectl(*create, input=json.dumps(child))
    child["spec"]["timeouts"] = "1s"
    assert "unknown field" in kubectl(*create, input=json.dumps(child), check=False).stderr


@pytest.mark.parametrize(
    ("obj", "words"),
    [
        (training("1st"), "the name must be"),
        (training(algorithmSource={"vcs": {"connection": ""}}), "exactly one"),
        (training(model={"name": "a b", "version": "1"}), "spec.model.name"),
        (toolchain("empty", entrypoint=""), "spec.entrypoint"),
        (store("ftp", type="ftp"), "spec.type"),
    ],
)
def test_the_schema_refuses_what_it_can_see(native, obj, words):
    with pytest.raises(Refused, match=words):
        native.add(obj)


def test_with_a_security_context_the_pod_meets_the_restricted_level(native, kubectl, namespace):
    kubectl("label", "namespace", namespace, "pod-security.kubernetes.io/enforce=restricted")
    context = {"runAsUser": 65534, "runAsNonRoot": True, "seccompProfile": {"type": "RuntimeDefault"}}
    with pytest.raises(Refused, match="violates PodSecurity"):
        native.create(children(training())["Pod"], namespace)
    native.create(children(training(), settings={"training.securityContext": context})["Pod"], namespace)
