"""`ebb install`, `doctor` and `uninstall`. Knative's CRDs are upstream's where those are at hand."""

import json
import sys
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from ebb.cli.main import main
from ebb.core import apis, objects, well_known
from ebb.core.apis import Ref
from ebb.core.errors import Refused
from ebb.core.well_known import FUNCTIONS
from ebb.install import applying, manifests, resources, rights, standins
from ebb.install.applying import current_choices
from ebb.install.choices import COMPONENTS, Choices
from ebb.install.doctor import Doctor
from ebb.install.resources import NAMESPACE
from ebb.install.rights import Right
from ebb.kube.client import APPLY_PATCH, Client, path_of
from ebb.local.processes import Daemon
from ebb.records import history
from ebb.runtime import catch_up
from tests.support import lmeval, upstream
from tests.support.cluster import Kubectl, private_api_server
from tests.support.wait import eventually

IMAGES = ("--image", "functions=dev.local/functions", "--image", "tools=dev.local/tools")
MPI_CRD = resources.crd_of(apis.MPIJOB)


def knative_crds():
    if crds := upstream.crds("crds/knative_*.yaml"):
        return crds
    crds = standins.crds()
    for crd in crds:
        del crd["metadata"]["labels"], crd["spec"]["versions"][0]["schema"]["openAPIV3Schema"]["description"]
    return crds


def foreign_crd(api, version=None):
    schema = {"openAPIV3Schema": {"type": "object", "x-kubernetes-preserve-unknown-fields": True}}
    served = {"name": version or api.version, "served": True, "storage": True, "schema": schema}
    names = {"kind": api.kind, "plural": api.plural}
    versions = [served | {"subresources": {"status": {}}}]
    spec = {"group": api.group, "names": names, "scope": "Namespaced", "versions": versions}
    return apis.CRD.new(resources.crd_of(api).name, spec=spec)


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    """The tests share one cluster and take it through an installation's life, in order."""
    with private_api_server(tmp_path_factory.mktemp("api")) as kubeconfig:

        def ebb(*arguments, code=0):
            result = CliRunner().invoke(
                main, [*arguments, "--kubeconfig", str(kubeconfig)], catch_exceptions=False
            )
            assert result.exit_code == code, result.output
            return result.output

        def install(*arguments, code=0):
            return ebb("install", "--no-wait", *IMAGES, *arguments, code=code)

        client, kubectl = Client.connect(kubeconfig), Kubectl(kubeconfig)
        for name in ("a", "b"):
            client.create(apis.NAMESPACE.new(name))
            client.create(apis.SERVICE_ACCOUNT.new("", metadata={"name": "default", "namespace": name}))
        yield SimpleNamespace(kubeconfig=kubeconfig, client=client, kubectl=kubectl, ebb=ebb, install=install)


def functions(world):
    found = world.client.list(resources.FUNCTION)
    assert len(found) == 4
    return found


def may(world, account, verb, resource, group="", namespace="a"):
    return rights.is_granted(
        world.client, Right(rights.user_of(f"ebb-{account}"), verb, resource, group, namespace)
    )


def broken(world):
    report = json.loads(world.ebb("doctor", "-o", "json", code=1))
    assert report["healthy"] is False
    links = (link for link in report["links"] if link["state"] == "broken")
    return {
        link["link"]: " ".join(f"{f['problem']} {f['remedy']}" for f in link["findings"]) for link in links
    }


def put(world, api, name, namespace="", metadata=None, **fields):
    ref = Ref(api, namespace, name)
    fields["metadata"] = {"name": name} | (metadata or {})
    world.client.request(
        "PATCH", path_of(ref), api.new(name, **fields), {"fieldManager": "test"}, APPLY_PATCH
    )
    return ref


def test_without_knative_nothing_is_installed(world):
    assert "Install Knative" in world.install(code=1)
    assert list(broken(world)) == ["Knative"]
    world.kubectl.install_crds(*knative_crds())
    assert list(broken(world)) == ["Ebb"]
    assert "Use `ebb install`" in world.ebb("dev", code=1)


def test_a_crd_of_another_version_or_a_missing_namespace_is_refused(world):
    world.kubectl.install_crds(foreign_crd(apis.MPIJOB, "v1"))
    output = world.install("--namespace", "a,absent", code=1)
    assert "does not serve v2beta1" in output
    assert "no namespace absent" in output
    world.kubectl("delete", "crd", MPI_CRD.name)
    world.kubectl.install_crds(foreign_crd(apis.MPIJOB))


def test_a_kind_that_its_operator_still_serves_is_refused_unless_forced(world):
    def operator(services):
        container = {
            "name": "c",
            "image": "trustyai-service-operator:1",
            "args": ["--enable-services", services],
        }
        template = {"metadata": {"labels": {"a": "b"}}, "spec": {"containers": [container]}}
        spec = {"selector": {"matchLabels": {"a": "b"}}, "template": template}
        return put(world, resources.DEPLOYMENT, "manager", "b", spec=spec)

    operator("TAS,LMES")
    assert "b/manager still serves LMEvalJob" in world.install(code=1)
    assert "Warning" in world.install("--dry-run", "--force")
    assert "Warning" not in world.install("--dry-run", "--kind", "mpijob")
    operator("TAS")


def test_a_dry_run_changes_nothing(world):
    assert "Service/ebb-system/admit created" in world.ebb("install", "--dry-run")
    assert world.client.get(Ref(apis.NAMESPACE, "", NAMESPACE)) is None
    assert world.client.list(resources.CLUSTER_ROLE, selector=resources.PART_OF) == []


def test_install_leaves_upstreams_crds_and_adds_the_components_it_finds(world):
    world.kubectl.install_crds(foreign_crd(apis.JOBSET))
    before = world.client.get(MPI_CRD)
    assert "with jobset" in world.install("--set", "lmes-pod-image=one")
    assert world.client.get(MPI_CRD) == before
    assert list(map(objects.name, world.client.list(resources.SOURCE))) == ["ebb", "ebb-jobset"]
    assert world.client.get(Ref(apis.CLUSTER_TRAINING_RUNTIME, "", "torch-distributed"))


@upstream.needed
def test_every_manifest_passes_strict_validation_against_knatives_own_crds(world):
    documents = manifests.render(Choices(components=tuple(COMPONENTS), namespaces=("a",)))
    options = ["--server-side", "--force-conflicts", "--dry-run=server", "--validate=strict", "-f", "-"]
    knative = [document for document in documents if resources.ref_of(document).api in resources.KNATIVE]
    world.kubectl("apply", *options, input="\n".join(map(json.dumps, knative)))
    knative[0]["spec"]["template"]["spec"]["containerConcurency"] = 1
    assert (
        "containerConcurency"
        in world.kubectl("apply", *options, input=json.dumps(knative[0]), check=False).stderr
    )


def test_functions_meet_the_restricted_level_that_their_namespace_enforces(world):
    for service in functions(world):
        spec = service["spec"]["template"]["spec"]
        assert objects.labels(service)["networking.knative.dev/visibility"] == "cluster-local"
        assert "runAsUser" not in json.dumps(spec)
        spec = {key: spec[key] for key in ("containers", "volumes", "serviceAccountName")}
        pod = apis.POD.new("", metadata={"name": "function", "namespace": NAMESPACE}, spec=spec)
        world.client.create(pod, dry_run=True)
    del spec["containers"][0]["securityContext"]["seccompProfile"]
    with pytest.raises(Refused, match="restricted"):
        world.client.create(pod, dry_run=True)


@pytest.mark.parametrize(
    ("verb", "resource", "group", "holders"),
    [
        ("create", "pods", "", {"reconcile"}),
        ("create", "jobs", "batch", {"reconcile"}),
        ("create", "jobsets", "jobset.x-k8s.io", {"reconcile"}),
        ("delete", "pods", "", {"shutdown"}),
        ("get", "pods/exec", "", {"poll", "shutdown"}),
        ("create", "pods/exec", "", {"poll", "shutdown"}),
        ("get", "pods/log", "", {"shutdown"}),
        ("get", "secrets", "", {"reconcile", "poll", "shutdown"}),
        ("list", "secrets", "", set()),
        ("delete", "secrets", "", {"reconcile", "poll", "shutdown"}),
        ("delete", "controllerrevisions", "apps", {"reconcile", "shutdown"}),
        ("watch", "pods", "", {"source"}),
        ("create", "lmevaljobs", "trustyai.opendatahub.io", set()),
        ("create", "rolebindings", "rbac.authorization.k8s.io", set()),
    ],
)
def test_who_holds_each_dangerous_right(world, verb, resource, group, holders):
    accounts = (*FUNCTIONS, "source")
    assert {account for account in accounts if may(world, account, verb, resource, group)} == holders


def test_an_upgrade_keeps_settings_and_choices_and_takes_back_wider_rights(world):
    world.client.patch(resources.CONFIG, {"data": {"mine": "kept"}})
    assert "configured" not in world.install()
    assert "ClusterRoleBinding/ebb-poll deleted" in world.install("--namespace", "a", "--kind", "lmevaljob")
    output = world.install("--image", "tools=dev.local/newer")
    assert "LMEvalJob in a" in output
    assert world.client.get(resources.CONFIG)["data"] == {
        "kinds": "LMEvalJob",
        "namespaces": "a",
        "tools-image": "dev.local/newer",
        "lmes-pod-image": "one",
        "mine": "kept",
    }
    eventually(lambda: not may(world, "poll", "get", "pods/exec", namespace="b"))
    assert may(world, "poll", "get", "pods/exec")
    assert not may(world, "reconcile", "get", "secrets", namespace=NAMESPACE)
    assert world.client.get(resources.crd_of(apis.TRAINJOB)), "its jobs would go with it"


def test_an_upgrade_keeps_pull_secrets_and_the_sweeps_schedule(world):
    world.install("--pull-secret", "login")
    world.client.patch(resources.SWEEP, {"spec": {"schedule": "*/9 * * * *"}})
    world.install()
    assert world.client.get(resources.SWEEP)["spec"]["schedule"] == "*/9 * * * *"
    for service in functions(world):
        assert service["spec"]["template"]["spec"]["imagePullSecrets"] == [{"name": "login"}]


def test_a_narrower_choice_names_the_jobs_that_it_would_strand(world):
    world.kubectl.apply(lmeval.plain_job("stranded"), namespace="a")
    assert "LMEvalJob/a/stranded (1 in all)" in world.install("--dry-run", "--namespace", "b")
    assert "stranded" not in world.install("--dry-run", "--namespace", "a,b")
    world.client.delete(Ref(apis.LMEVALJOB, "a", "stranded"))


def test_install_fails_where_no_event_goes_round(world):
    assert "Service/admit is not ready" in world.ebb("install", *IMAGES, "--timeout", "1", code=1)


def test_install_waits_for_the_round_trip_and_then_jobs_start(world, tmp_path):
    """The relay does the work of Knative's controllers, with the real functions."""
    options = ["--kubeconfig", world.kubeconfig, "--state-dir", tmp_path]
    relay = Daemon("relay", [sys.executable, "-m", "ebb.local.relay", *options], tmp_path).start()
    try:
        assert "Ebb serves LMEvalJob in a" in world.ebb("install", *IMAGES)
        assert world.client.get(resources.LAST_SWEEP)
        assert json.loads(world.ebb("doctor", "-o", "json"))["healthy"]
        for namespace in ("b", "a"):
            world.kubectl.apply(lmeval.plain_job(), namespace=namespace)
        eventually(lambda: world.client.list(apis.PING_SOURCE, "a") or world.client.list(apis.POD, "a"))
        assert world.client.list(apis.POD, "b") == []
    finally:
        relay.process.terminate()
        relay.process.wait()


def test_a_dead_control_plane_does_not_look_idle(world):
    def findings(minutes):
        now = datetime.now(UTC) + timedelta(minutes=minutes)
        return list(Doctor(world.client, current_choices(world.client), now).sweep())

    assert findings(11) == []
    assert "No sweep has run for 23 minutes" in findings(23)[0].problem


def test_doctor_names_each_broken_link_and_install_mends_it(world):
    service = {"namespace": "b", "name": "gone"}
    rule = {"apiGroups": [apis.LMEVALJOB.group], "apiVersions": ["*"], "resources": ["lmevaljobs"]}
    hook = {"name": "old.example.com", "clientConfig": {"service": service}, "sideEffects": "None"}
    hook |= {"rules": [rule | {"operations": ["CREATE"]}], "admissionReviewVersions": ["v1"]}
    api = resources.guess_api("admissionregistration.k8s.io/v1", "ValidatingWebhookConfiguration")
    webhook = put(world, api, "old", webhooks=[hook])
    for api, namespace, name in [
        (resources.ROLE_BINDING, "a", "ebb-poll"),
        (resources.TRIGGER, NAMESPACE, "admit"),
        (resources.FUNCTION, NAMESPACE, "shutdown"),
        resources.MAIN_BROKER,
        resources.SWEEP,
    ]:
        world.client.delete(Ref(api, namespace, name))
    failed = {"type": "Ready", "status": "False", "reason": "DeploymentUnavailable"}
    world.client.patch(resources.MAIN_SOURCE, {"status": {"conditions": [failed]}}, "status")

    found = broken(world)
    assert set(found) == {"RBAC", "Triggers", "Services", "Broker", "timers", "sources", "webhooks"}
    assert "ebb-poll may not" in found["RBAC"]
    assert "Trigger/admit is missing" in found["Triggers"]
    assert "DeploymentUnavailable" in found["sources"]
    assert "kubectl delete validatingwebhookconfiguration old" in found["webhooks"]
    assert "ValidatingWebhookConfiguration/old" in world.install()
    world.client.delete(webhook)
    assert "missing" not in str(broken(world))


def test_a_broker_of_the_administrators_is_used_as_it_is(world):
    world.client.delete(resources.MAIN_BROKER)
    put(world, resources.BROKER, "ebb", NAMESPACE, spec={})
    assert "has no address yet" in world.install(code=1)
    world.client.patch(resources.MAIN_BROKER, {"status": {"address": {"url": "http://kafka/x"}}}, "status")
    assert "Broker/ebb-system/ebb left alone" in world.install()
    assert all("http://kafka/x" in json.dumps(one) for one in functions(world))


def test_uninstall_keeps_jobs_and_leaves_nothing_that_blocks_a_deletion(world, monkeypatch):
    job = Ref(apis.LMEVALJOB, "a", "eval")
    world.client.patch(job, {"metadata": {"finalizers": ["trustyai.opendatahub.io/lmes-finalizer", "a.b/c"]}})
    world.kubectl.install_crds(foreign_crd(apis.WORKLOAD))
    marked = {"labels": {"ebb.dev/kind": "lmevaljob"}, "finalizers": ["kueue.x-k8s.io/resource-in-use"]}
    ours = put(world, apis.WORKLOAD, "ours", "a", metadata=marked)
    theirs = put(world, apis.WORKLOAD, "theirs", "a", metadata=marked | {"labels": {}})
    put(world, apis.PING_SOURCE, "timer", "a", metadata={"labels": marked["labels"]}, spec={"sink": {}})

    copied = put(world, apis.SERVICE_ACCOUNT, "mine", NAMESPACE, metadata={"labels": resources.PART_OF})

    assert "ServiceAccount/ebb-system/ebb-poll deleted (dry run)" in world.ebb("uninstall", "--dry-run")
    assert world.client.list(resources.FUNCTION)

    def delete(client, ref):
        applying.delete(client, ref)
        if ref == resources.MAIN_SOURCE:  # reconcile takes that for a restart
            catch_up.begin(client, datetime.now(UTC))

    monkeypatch.setattr("ebb.install.removal.delete", delete)
    assert "Unfinished jobs: 2" in world.ebb("uninstall")
    for api in (resources.FUNCTION, resources.TRIGGER, resources.SOURCE, apis.PING_SOURCE):
        assert world.client.list(api) == []
    for api in (resources.CLUSTER_ROLE, resources.CLUSTER_ROLE_BINDING, resources.ROLE_BINDING):
        assert world.client.list(api, selector=resources.PART_OF) == []
    assert world.client.get(job)["metadata"]["finalizers"] == ["a.b/c"]
    assert "finalizers" not in world.client.get(ours)["metadata"]
    assert world.client.get(copied)
    assert world.client.get(theirs)["metadata"]["finalizers"]
    assert world.client.get(resources.CONFIG)["data"]["mine"] == "kept"
    world.client.patch(job, {"metadata": {"finalizers": []}})


def test_a_purge_asks_first_and_spares_upstreams_crds(world):
    overwritten = foreign_crd(apis.TRAINJOB)
    world.kubectl.install_crds(overwritten)
    job = world.client.list(apis.LMEVALJOB)[0]
    owner = {
        "apiVersion": job["apiVersion"],
        "kind": job["kind"],
        "name": objects.name(job),
        "uid": objects.uid(job),
    }
    here = {"namespace": objects.namespace(job)}
    size = {"accessModes": ["ReadWriteOnce"], "resources": {"requests": {"storage": "1Gi"}}}
    for obj in (
        apis.CLAIM.new("", metadata={"name": "owned", "ownerReferences": [owner], **here}, spec=size),
        apis.CLAIM.new("", metadata={"name": "spared", **here}, spec=size),
        apis.CONNECTION.new(
            "", metadata={"name": "code", **here}, spec={"type": "git", "uri": "https://a.test"}
        ),
        apis.SECRET.new("", metadata={"name": "store-keys", "namespace": NAMESPACE}),
        apis.SECRET.new("", metadata={"name": "samples", **here, **history.marks(job, 1, history.FILES)}),
        apis.CONFIG_MAP.new("", metadata={"name": "driver", "labels": {well_known.SHARED: "true"}, **here}),
        kept := history.revision(job, 1, history.RECORD, "record", {"status": ""}, {}),
    ):
        world.client.create(obj)
    question = world.ebb("uninstall", "--purge", code=1)
    for name in (objects.name(job), "owned", "code", "samples", "record"):
        assert f"{objects.namespace(job)}/{name}" in question
    assert "Namespace: ebb-system\n" in question and "ebb-system/store-keys" in question
    assert "spared" not in question and objects.name(overwritten) not in question
    assert world.client.list(apis.LMEVALJOB)
    world.ebb("uninstall", "--purge", "--yes")
    eventually(lambda: world.client.get(resources.crd_of(apis.LMEVALJOB)) is None)
    assert not world.client.get(apis.ref_of(kept))
    assert world.client.list(apis.SECRET, selector={history.PART: None}) == []
    assert world.client.list(apis.CONFIG_MAP, selector={well_known.SHARED: None}) == []
    for ref in (MPI_CRD, apis.ref_of(overwritten), resources.crd_of(resources.BROKER)):
        assert not objects.is_terminating(world.client.get(ref))
    assert objects.is_terminating(world.client.get(Ref(apis.NAMESPACE, "", NAMESPACE)))
    assert not objects.is_terminating(world.client.get(Ref(apis.NAMESPACE, "", "kubeflow-system")))
