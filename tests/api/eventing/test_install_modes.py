"""Each way to install, and each change between them, with the real functions under their real rights.

The relay stands for Knative's controllers, and the test for the kubelet and the Job controller. The tests
share one cluster, in order.
"""

import json
import re
import sys
from datetime import UTC, datetime

import pytest
from click.testing import CliRunner

from ebb import kinds
from ebb.cli.main import main
from ebb.core import apis, ledger, objects, well_known, work
from ebb.core.apis import Ref
from ebb.core.errors import Refused
from ebb.core.ledger import Ledger
from ebb.core.states import Phase
from ebb.install import doctor, handback, predecessors, resources, rights
from ebb.install.applying import current_choices, upgraded_choices
from ebb.install.choices import Choices
from ebb.install.resources import NAMESPACE
from ebb.kube.client import Client
from ebb.lifecycle.queueing import keys
from ebb.local.processes import Daemon
from ebb.runtime import catch_up, finalizers
from tests.api.eventing.test_install import IMAGES, foreign_crd, knative_crds
from tests.support import lmeval, mixed, modeltraining
from tests.support.cluster import Kubectl, host_pod, private_api_server
from tests.support.wait import eventually

ALL = kinds.JOB_APIS


class Cluster:
    def __init__(self, kubeconfig, directory):
        self.kubeconfig, self.directory = kubeconfig, directory
        self.client, self.kubectl = Client.connect(kubeconfig), Kubectl(kubeconfig)
        options = ["--kubeconfig", kubeconfig, "--state-dir", directory / "state"]
        self.relay = Daemon("relay", [sys.executable, "-m", "ebb.local.relay", *options], directory)

    def ebb(self, *arguments, code=0):
        arguments = [*arguments, "--kubeconfig", str(self.kubeconfig)]
        result = CliRunner().invoke(main, arguments, catch_exceptions=False)
        assert result.exit_code == code, result.output
        return result.output

    def install(self, *arguments, code=0):
        return self.ebb("install", "--no-wait", *IMAGES, *arguments, code=code)

    def serve(self, *arguments):
        output = self.install(*arguments)
        parts = (resources.SOURCE, resources.FUNCTION, resources.TRIGGER)
        eventually(lambda: not any(doctor.why_not_ready(o) for api in parts for o in self.client.list(api)))
        return output

    def problems(self, *arguments, code=1):
        links = json.loads(self.ebb("doctor", "-o", "json", *arguments, code=code))["links"]
        found = [(link["link"], one) for link in links for one in link["findings"]]
        return "\n".join(f"{link}: {one['problem']} {one['remedy']}" for link, one in found)

    def create(self, obj, namespace, **metadata):
        return self.client.create(obj | {"metadata": obj["metadata"] | {"namespace": namespace} | metadata})

    def submit(self, api, namespace, name):
        return apis.ref_of(self.create(mixed.job(api, f"{name}-{api.kind.lower()}"), namespace))

    def run(self, name, namespace, job_apis=ALL):
        """With no kubelet to exec through, an evaluation can only end by failing."""
        refs = [self.submit(api, namespace, name) for api in job_apis]

        def over():
            self._play(namespace)
            return all(ledger.is_settled(self.client.get(ref)) for ref in refs)

        eventually(over, message=lambda: [self.client.get(ref).get("status") for ref in refs])
        for ref in refs:
            state = kinds.load(ref.api).stored(self.client.get(ref))
            is_evaluation = ref.api == apis.LMEVALJOB
            assert "the program's error" in state.message if is_evaluation else state.phase is Phase.SUCCEEDED
        assert not list(finalizers.held(self.client, namespace))
        logs = "".join(path.read_text() for path in (self.directory / "state").glob("*.log")).splitlines()
        own = [line for line in logs if f"/{namespace}/{name}-" in line]
        said = [event["message"] for event in self.client.list(apis.EVENT, namespace)]
        assert own and [line for line in own + said if re.search(r"cannot \w+ resource", line)] == []

    def _play(self, namespace):
        now = objects.timestamp(datetime.now(UTC))
        for obj in (*self.client.list(apis.POD, namespace), *self.client.list(apis.JOB, namespace)):
            if not work.is_released(obj) or work.has_ended(obj) or objects.is_terminating(obj):
                continue
            if apis.JOB.describes(obj):
                ended = [{"type": type_, "status": "True"} for type_ in ("SuccessCriteriaMet", "Complete")]
                status = {"succeeded": obj["spec"]["completions"], "startTime": now, "completionTime": now}
                status["conditions"] = ended
            else:
                status = {
                    "lmevaljob": lmeval.ended(1, "the program's error"),
                    "mpijob": lmeval.running(),
                    "pytorchjob": {"phase": "Succeeded"},
                    "modeltraining": modeltraining.succeeded_pod(),
                }[objects.labels(obj)[well_known.KIND]]
            try:
                self.client.patch(apis.ref_of(obj), {"status": status}, "status")
            except Refused as refusal:
                assert refusal.code == 404, refusal

    def pod_of(self, job):
        """As the Job controller would make it."""
        template = job["spec"]["template"]
        pod = apis.POD.new("", metadata=template["metadata"], spec=template["spec"])
        return self.create(pod, objects.namespace(job), generateName="pod-")

    def start_training(self, namespace, name):
        ref = self.submit(apis.TRAINJOB, namespace, name)
        child = Ref(apis.JOB, namespace, f"{ref.name}-node-0")
        eventually(lambda: (job := self.client.get(child)) and work.is_released(job))
        return self.client.get(child)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    directory = tmp_path_factory.mktemp("modes")
    with private_api_server(directory, knative_crds()) as kubeconfig:
        made = Cluster(kubeconfig, directory)
        for name in (resources.EVENTING_NAMESPACE, "a", "b"):
            made.client.create(apis.NAMESPACE.new(name))
            made.create(apis.SERVICE_ACCOUNT.new("default"), name)
        yield made
        made.relay.kill()


def test_a_kueue_that_would_crash_stops_the_install_before_any_change(cluster):
    cluster.client.create(apis.NAMESPACE.new("kueue-system"))
    text = "integrations: {frameworks: [batch/job, trainer.kubeflow.org/trainjob]}"
    config = apis.CONFIG_MAP.new("kueue-manager-config", data={"controller_manager_config.yaml": text})
    stored = cluster.create(config, "kueue-system")
    output = cluster.install(code=1)
    assert (
        "integrations.frameworks" in output and "--kind lmevaljob,mpijob,pytorchjob,modeltraining" in output
    )
    assert cluster.client.get(resources.crd_of(apis.TRAINJOB)) is None
    cluster.install("--dry-run", "--kind", "lmevaljob,mpijob,pytorchjob,modeltraining")
    cluster.client.delete(apis.ref_of(stored))


def test_a_dry_run_sends_no_service_whose_account_is_not_there(cluster, monkeypatch):
    """Knative's webhook would try its pod."""
    cluster.client.create(apis.NAMESPACE.new(NAMESPACE))
    sent, request = [], Client.request
    monkeypatch.setattr(Client, "request", lambda *a, **k: sent.append(a[1:3]) or request(*a, **k))
    assert "Service/ebb-system/admit created" in cluster.install("--dry-run")
    patched = [path for method, path in sent if method == "PATCH"]
    assert any("/triggers/" in path for path in patched) and not any("/services/" in path for path in patched)


def test_the_other_kinds_run_beside_training_operators_crd(cluster):
    cluster.kubectl.install_crds(foreign_crd(apis.MPIJOB, "v1"))
    assert "does not serve v2beta1" in cluster.install("--kind", "mpijob,trainjob", code=1)
    cluster.relay.start()
    output = cluster.serve()
    assert "MPIJob is left out" in output and "`kubectl delete crd mpijobs.kubeflow.org`" in output
    for namespace in ("a", "b"):
        cluster.kubectl.apply(*mixed.references(), namespace=namespace)
    cluster.run("some", "b", [api for api in ALL if api != apis.MPIJOB])
    cluster.kubectl("delete", "crd", "mpijobs.kubeflow.org")


def test_one_namespace(cluster):
    job = cluster.start_training("b", "dropped")
    pod = cluster.pod_of(job)
    cluster.serve("--kind", "all", "--namespace", "a")
    assert not work.is_tracked(cluster.client.get(apis.ref_of(pod)))
    assert not work.is_tracked(cluster.pod_of(job))
    for obj in (*cluster.client.list(apis.POD, "b"), job):
        cluster.client.delete(apis.ref_of(obj))
    cluster.client.delete(Ref(apis.TRAINJOB, "b", "dropped-trainjob"))

    cluster.create(apis.CONFIG_MAP.new("trustyai-dsc-config"), NAMESPACE)
    cluster.run("one", "a")
    assert cluster.problems("--probe", code=0) == ""
    assert not cluster.client.list(apis.CONFIG_MAP, "a", "ebb.dev/probe")
    assert not finalizers.of(cluster.client.get(Ref(resources.ROLE_BINDING, "a", finalizers.BINDING)))


def test_a_restart_of_the_dispatcher_starts_a_catch_up(cluster):
    cluster.client.delete(catch_up.TIMER)
    labels = {"app.kubernetes.io/name": "knative-eventing", "app.kubernetes.io/component": "imc-dispatcher"}
    template = {"metadata": {"labels": labels}, "spec": {"containers": [{"name": "c", "image": "i"}]}}
    spec = {"selector": {"matchLabels": labels}, "template": template}
    body = resources.DEPLOYMENT.new("", metadata={"name": "imc-dispatcher", "labels": labels}, spec=spec)
    cluster.client.request("POST", resources.DEPLOYMENT.path(resources.EVENTING_NAMESPACE), body)
    eventually(lambda: cluster.client.get(catch_up.TIMER))


def test_doctor_and_its_probe_see_what_a_served_namespace_lacks(cluster, monkeypatch):
    monkeypatch.setattr("ebb.client.installation._PROBE_SECONDS", 3)
    cluster.client.patch(resources.CONFIG, {"data": {"connection.namespace": "b", "lmes-pod-imag": "x"}})
    cluster.client.patch(resources.MAIN_SOURCE, {"spec": {"namespaceSelector": None}})
    cluster.client.delete(Ref(resources.ROLE_BINDING, NAMESPACE, "ebb-results-store"))
    eventually(lambda: not doctor.why_not_ready(cluster.client.get(resources.MAIN_SOURCE)))
    found = cluster.problems("--probe")
    assert "probe: An event from namespace a did not get through" in found
    assert "ModelTraining in ebb-system, and not" in found
    assert "ebb-poll, ebb-shutdown may not get secrets ebb-results-store" in found
    assert "may not get connections in b" in found
    assert "Did you mean lmes-pod-image?" in found


def test_deleting_the_settings_widens_nothing(cluster):
    cluster.client.delete(resources.CONFIG)
    assert "ebb-config is missing" in next(doctor.Doctor(cluster.client, Choices()).settings()).problem
    assert "ModelTraining in a." in cluster.install()
    assert not rights.is_granted(cluster.client, rights.Right(rights.user_of("ebb-poll"), "get", "secrets"))


def test_from_one_namespace_to_all(cluster):
    cluster.serve("--all-namespaces")
    assert cluster.client.get(resources.MAIN_SOURCE)["spec"].get("namespaceSelector") is not None
    assert cluster.client.list(resources.ROLE_BINDING, "a") == []
    cluster.run("all", "b")


def test_an_upgrade_adds_a_new_kind_unless_another_operator_may_serve_it(cluster, monkeypatch):
    client, crd = cluster.client, resources.crd_of(apis.PYTORCHJOB)

    def upgrade(*arguments, setting="LMEvalJob,TrainJob,MPIJob,ModelTraining", code=0):
        """From a release that did not know the kind."""
        filters = json.dumps(client.get(resources.MAIN_TRIGGER)["spec"]["filters"])
        client.patch(
            resources.MAIN_TRIGGER, {"spec": {"filters": json.loads(filters.replace("PyTorch", ""))}}
        )
        client.patch(resources.CONFIG, {"data": {"kinds": setting}})
        return cluster.install(*arguments, code=code)

    def served():
        return client.get(resources.CONFIG)["data"]["kinds"]

    pod = {"containers": [{"name": "c", "image": "kubeflow/training-operator:v1"}]}
    spec = {
        "selector": {"matchLabels": {"a": "b"}},
        "template": {"metadata": {"labels": {"a": "b"}}, "spec": pod},
    }
    client.request("POST", resources.DEPLOYMENT.path("a"), resources.DEPLOYMENT.new("manager", spec=spec))
    assert "a/manager still serves PyTorchJob" in upgrade("--kind", "all", code=1)
    assert "PyTorchJob is new in this release" in upgrade(setting="") and "PyTorchJob" not in served()
    reads = rights.Right(rights.user_of("ebb-poll"), "get", "pytorchjobs", "kubeflow.org")
    eventually(lambda: not rights.is_granted(client, reads))
    assert rights.is_granted(client, reads._replace(resource="mpijobs"))

    operator = Ref(resources.DEPLOYMENT, "a", "manager")
    pod["containers"][0]["args"] = ["--enable-scheme=tfjob"]
    client.patch(operator, {"spec": spec})
    rule = {"apiGroups": ["kubeflow.org"], "resources": ["pytorchjobs"]}
    service = {"service": {"namespace": "a", "name": "training-operator"}}
    hooks = {
        "metadata": {"name": "all"},
        "webhooks": [{"name": "torch", "rules": [rule], "clientConfig": service}],
    }
    with monkeypatch.context() as patch:  # a real hook would refuse this module's jobs
        each = client.each
        patch.setattr(predecessors, "has_ready_pod", lambda *_: True)
        patch.setattr(client, "each", lambda api: [hooks] if api.kind.startswith("Validating") else each(api))
        assert ["Remove its webhook torch" in one.remedy for one in predecessors.webhooks(client, ALL)] == [
            True
        ]
    cluster.install("--dry-run", "--kind", "all")
    cluster.kubectl("delete", "crd", crd.name)
    assert current_choices(client) == upgraded_choices(client), "a kind that was left out stays out"
    upgrade()
    assert "PyTorchJob" in served()
    cluster.serve()


def test_after_an_uninstall_nothing_of_ebbs_holds_a_job_and_an_install_takes_it_up(cluster, monkeypatch):
    job = cluster.start_training("b", "running")
    pod = cluster.pod_of(job)
    evaluation = cluster.submit(apis.LMEVALJOB, "b", "inert")
    started = Ref(apis.POD, "b", evaluation.name)
    eventually(lambda: (found := cluster.client.get(started)) and work.is_released(found))
    cluster.relay.kill()
    # As if reconcile had recorded its pod, and died before the release.
    released, stored = cluster.client.get(started), cluster.client.get(evaluation)
    cluster.client.patch(started, {"metadata": {"finalizers": None}})
    cluster.client.delete(started)
    metadata = {
        key: released["metadata"][key] for key in ("name", "labels", "annotations", "ownerReferences")
    }
    gated = cluster.create(
        work.inert(work.tracked(apis.POD.new("", metadata=metadata, spec=released["spec"]))), "b"
    )
    record = Ledger(**vars(Ledger.of(stored)) | {"work": {objects.title(gated): objects.uid(gated)}})
    cluster.client.patch(evaluation, record.store(stored).patch)

    assert "stays for 1 unfinished jobs" in cluster.ebb("uninstall")
    assert cluster.client.get(started) is None
    assert not any(finalizers.of(obj) for api in ALL for obj in cluster.client.list(api))
    assert not finalizers.of(cluster.client.get(apis.ref_of(pod)))
    assert not finalizers.of(cluster.pod_of(job))
    assert cluster.client.list(apis.PING_SOURCE) == []

    with monkeypatch.context() as patch:  # a cluster that has no mutating policies
        for ref in handback._policy_refs("Mutating", "v1beta1"):
            cluster.client.delete(ref)
        eventually(lambda: work.is_tracked(cluster.pod_of(job)))
        patch.setattr(handback, "_POLICIES", handback._POLICIES[-1:])
        cluster.ebb("uninstall")
    with pytest.raises(Refused, match="no longer serves this job"):
        cluster.pod_of(job)
    assert not list(finalizers.held(cluster.client))

    cluster.kubectl.install_crds(foreign_crd(apis.WORKLOAD))
    cluster.relay.start()
    assert f"ValidatingAdmissionPolicy/{handback.POLICY} deleted" in cluster.serve("--namespace", "a,b")
    eventually(lambda: (found := cluster.client.get(started)) and work.is_released(found))
    for found in cluster.client.list(apis.POD, "b", {well_known.KIND: "trainjob"}):
        cluster.client.delete(apis.ref_of(found))
    cluster.run("again", "a")


def test_a_namespace_can_be_deleted_though_its_role_bindings_go_first(cluster):
    client, binding = cluster.client, Ref(resources.ROLE_BINDING, "a", finalizers.BINDING)
    cluster.pod_of(cluster.start_training("a", "doomed"))
    eventually(lambda: finalizers.of(client.get(binding)))
    cluster.relay.kill()
    marks = {"labels": {well_known.KIND: "trainjob"}, "finalizers": [keys.FINALIZER]}
    cluster.create(apis.WORKLOAD.new("queued"), "a", **marks)
    other = cluster.create(host_pod("other", "true"), "a", finalizers=["example.com/mine"])

    client.delete(Ref(apis.NAMESPACE, "", "a"))
    for api in (resources.ROLE_BINDING, *ALL, apis.POD, apis.WORKLOAD):  # the namespace controller's part
        client.request("DELETE", api.path("a"))
    client.patch(resources.SWEEP, {"spec": {"schedule": "* * * * * *"}})
    cluster.relay.start()
    eventually(lambda: client.get(binding) is None)
    assert client.list(apis.WORKLOAD, "a") == []
    assert list(map(objects.uid, client.list(apis.POD, "a"))) == [objects.uid(other)]
