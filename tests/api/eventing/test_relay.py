"""The relay, with Ebb's real manifests and recording functions, on an API server of its own."""

import asyncio
import base64
import json
import os
import signal
import uuid
from types import SimpleNamespace

import psutil
import pytest
import urllib3

from ebb.core import apis, objects
from ebb.core.apis import Ref
from ebb.core.errors import Denied, Refused
from ebb.core.well_known import FUNCTIONS
from ebb.install import resources
from ebb.install.resources import NAMESPACE
from ebb.kube.client import APPLY_PATCH, Client, path_of
from ebb.kube.kubeconfig import load
from ebb.local.apiserver import ApiServer
from ebb.local.installing import function_processes, install_local
from ebb.local.processes import free_port, wait_until
from ebb.local.relay.kube import Account, Kube
from tests.support.cluster import program, programs
from tests.support.relay import RecordingRelay
from tests.support.wait import consistently, eventually

BROKER = {"ref": {"apiVersion": "eventing.knative.dev/v1", "kind": "Broker", "name": "ebb"}}
QUICK = {"retry": 2, "backoffPolicy": "exponential", "backoffDelay": "PT0.01S"}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    program("etcd", *programs.KUBERNETES)
    api = ApiServer(tmp_path_factory.mktemp("api"), free_port())
    etcd, server = api.etcd(durable=False), api.server({"endpoint-reconciler-type": "none"})
    try:
        wait_until(api.answers, "the API server", [etcd.start(), server.start()])
        kubeconfig = api.write_kubeconfig(api.directory / "kubeconfig", f"https://127.0.0.1:{api.port}")
        install_local(kubeconfig, {})
        client = Client.connect(kubeconfig)
        client.create(apis.SERVICE_ACCOUNT.new("", metadata={"name": "default", "namespace": "default"}))
        client.create(pod("earlier"))
        with RecordingRelay(kubeconfig, tmp_path_factory.mktemp("relay")).running() as relay:
            yield SimpleNamespace(api=api, server=server, kubeconfig=kubeconfig, client=client, relay=relay)
    finally:
        server.kill()
        etcd.kill()


def pod(name, labels=None, **metadata):
    labels = {"ebb.dev/kind": "lmevaljob"} if labels is None else labels
    metadata |= {"name": name, "namespace": "default", "labels": labels}
    return apis.POD.new(name, metadata=metadata, spec={"containers": [{"name": "main", "image": "none"}]})


def function(name):
    return {"ref": {"apiVersion": "serving.knative.dev/v1", "kind": "Service", "name": name}}


def put(world, api, name, ready="True", **spec):
    ref = Ref(api, NAMESPACE, name)
    body = api.new(name, spec=spec)
    world.client.request("PATCH", path_of(ref), body, {"fieldManager": "test"}, APPLY_PATCH)
    eventually(lambda: (objects.condition(world.client.get(ref), "Ready") or {}).get("status") == ready)
    return ref


def subscribe(world, subscriber="admit", **delivery):
    """A new Trigger, for a type of its own."""
    name = f"test-{uuid.uuid4().hex[:8]}"
    spec = {"broker": "ebb", "filter": {"attributes": {"type": name}}, "delivery": QUICK | delivery}
    put(world, resources.TRIGGER, name, subscriber=function(subscriber), **spec)
    return name


def broker_url(world):
    return eventually(lambda: world.relay.seen(function="reconcile"))[-1]["broker"]


def post(world, type_, **extensions):
    attributes = {"specversion": "1.0", "id": "1", "source": "test", "type": type_, **extensions}
    headers = {f"Ce-{key}": value for key, value in attributes.items()}
    return urllib3.request("POST", broker_url(world), headers=headers).status


def revise(world, name, **scaling):
    """Make a new revision, and wait until the relay serves it."""
    annotations = {f"autoscaling.knative.dev/{key.replace('_', '-')}": text for key, text in scaling.items()}
    ref = Ref(resources.FUNCTION, NAMESPACE, name)
    revised = world.client.patch(ref, {"spec": {"template": {"metadata": {"annotations": annotations}}}})
    generation = revised["metadata"]["generation"]
    eventually(lambda: world.client.get(ref)["status"]["observedGeneration"] == generation)


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_a_pod_of_a_job_reaches_reconcile_and_each_function_has_its_own_account(world):
    world.client.create(pod("stranger", labels={}))
    world.client.create(pod("ours", annotations={"long": "é" * 100_000}))
    (record,) = eventually(lambda: world.relay.seen(name="ours"))
    assert (record["function"], record["type"]) == ("reconcile", "dev.knative.apiserver.resource.add")
    assert record["subject"] == "/apis/v1/namespaces/default/pods/ours"
    assert (record["kind"], record["apiversion"], record["namespace"]) == ("Pod", "v1", "default")
    assert objects.annotations(json.loads(record["body"])) == {"long": "é" * 100_000}
    for name in FUNCTIONS:
        post(world, "dev.ebb.turn", ebbfunction=name)
    eventually(lambda: len(world.relay.seen(type="dev.ebb.turn")) == len(FUNCTIONS))
    for name in FUNCTIONS:
        (record,) = world.relay.seen(ebbfunction=name, function=name)
        claims = json.loads(base64.urlsafe_b64decode(record["token"].split(".")[1] + "=="))
        assert claims["sub"] == f"system:serviceaccount:ebb-system:ebb-{name}"
    assert not world.relay.seen(name="stranger")
    assert not world.relay.seen(name="earlier"), "what existed before the source started is not replayed"
    world.client.delete(Ref(apis.POD, "default", "ours"))
    eventually(lambda: world.relay.seen(name="ours", type="dev.knative.apiserver.resource.delete"))


def test_only_an_empty_success_counts_and_only_passing_faults_are_retried(world):
    attempts = {("204", ""): 1, ("200", "OK"): 3, ("500", ""): 3, ("429", ""): 3, ("400", ""): 1}
    type_ = subscribe(world, deadLetterSink=function("shutdown"))
    for status, answer in attempts:
        assert post(world, type_, status=status, answer=answer) == 202

    def counts():
        seen = world.relay.seen
        return {key: len(seen(type=type_, function="admit", status=key[0])) for key in attempts}

    eventually(lambda: counts() == attempts, message=counts)
    consistently(lambda: counts() == attempts, duration=0.4)
    dead = eventually(lambda: world.relay.seen(type=type_, function="shutdown", status="200"))
    assert dead[0]["knativeerrorcode"] == "502"
    assert not world.relay.seen(type=type_, function="shutdown", status="204")


def test_a_slow_answer_is_given_up_and_tried_again(world):
    type_ = subscribe(world, timeout="PT0.3S", retry=8)
    post(world, type_, sleep="1")
    eventually(lambda: len(world.relay.seen(type=type_)) >= 2)


def test_a_reply_enters_the_broker(world):
    first, second = subscribe(world), subscribe(world, "poll")
    post(world, first, reply=second, name="echo")
    eventually(lambda: world.relay.seen(type=second, function="poll", name="echo"))


def test_the_ingress_takes_structured_events_and_refuses_other_things(world):
    type_, url = subscribe(world), broker_url(world)
    event = {"specversion": "1.0", "id": "1", "source": "test", "type": type_, "data": {"a": 1}}
    headers = {"Content-Type": "application/cloudevents+json"}
    assert urllib3.request("POST", url, body=json.dumps(event), headers=headers).status == 202
    assert eventually(lambda: world.relay.seen(type=type_))[0]["body"] == '{"a": 1}'
    assert urllib3.request("POST", url + "-not", body=json.dumps(event), headers=headers).status == 404
    assert urllib3.request("POST", url, body="[1]", headers=headers).status == 400
    assert urllib3.request("POST", url, json={}).status == 400


def test_a_timer_ticks_until_it_is_deleted(world):
    overrides = {"extensions": {"ebbtimer": "poll", "name": "timer"}}
    sink = {"uri": "http://127.0.0.1:1/ebb-system/ebb"}  # as an earlier run of the relay would have given
    ref = put(world, apis.PING_SOURCE, "timer", schedule="* * * * * *", sink=sink, ceOverrides=overrides)
    ticks = eventually(lambda: world.relay.seen(name="timer"))
    assert {(tick["function"], tick["source"]) for tick in ticks} == {
        ("poll", "/apis/v1/namespaces/ebb-system/pingsources/timer")
    }
    world.client.delete(ref)

    def falls_silent():
        count = len(world.relay.seen(name="timer"))
        consistently(lambda: len(world.relay.seen(name="timer")) == count, duration=1.6)
        return True

    eventually(falls_silent, timeout=20)


@pytest.mark.parametrize(
    ("api", "spec", "words"),
    [
        (apis.PING_SOURCE, {"schedule": "@every 1s", "sink": BROKER}, "bad schedule"),
        (resources.TRIGGER, {"filters": [{"cesql": "true"}], "subscriber": BROKER}, "cesql"),
        (resources.FUNCTION, {"template": {"spec": {"containers": [{"image": "x"}]}}}, "only Ebb's own"),
    ],
)
def test_what_the_relay_cannot_serve_says_so(world, api, spec, words):
    ref = put(world, api, "unserved", ready="False", **spec)
    assert words in objects.condition(world.client.get(ref), "Ready")["message"]


def test_a_source_has_only_its_accounts_rights(world):
    watched = [{"apiVersion": "v1", "kind": "Secret"}]
    spec = {"mode": "Resource", "resources": watched, "serviceAccountName": "ebb-source", "sink": BROKER}
    ref = put(world, resources.SOURCE, "greedy", ready="False", **spec)
    eventually(lambda: "forbidden" in objects.condition(world.client.get(ref), "Ready")["message"])
    world.client.delete(ref)


@pytest.mark.parametrize("more", [{}, {"tls-server-name": "localhost"}], ids=["as a pod", "by a kubeconfig"])
def test_an_account_has_none_of_the_rights_of_the_users_certificate(world, tmp_path, monkeypatch, more):
    certificate, key = world.api.authority.issue("user", group="system:masters")
    document = json.loads(world.kubeconfig.read_text())
    document["users"][0]["user"] = {"client-certificate": str(certificate), "client-key": str(key)}
    document["clusters"][0]["cluster"] |= more
    (tmp_path / "user").write_text(json.dumps(document))
    kube, account = Kube(load(tmp_path / "user", None)[0]), Account(NAMESPACE, "ebb-source")
    with pytest.raises(Refused, match=r"ebb-source.* cannot list"):
        asyncio.run(kube.acting_as(account).read(apis.SECRET.path(), {}))
    for name, value in kube.write_credentials(asyncio.run(kube.issue_token(account)), tmp_path).items():
        monkeypatch.setenv(name, value)
    assert (tmp_path / "kubeconfig").exists() == bool(more)
    with pytest.raises(Denied, match=r"ebb-source.* cannot list"):
        Client.connect().list(apis.SECRET)


def test_an_event_survives_the_death_of_its_function(world):
    type_ = subscribe(world, "shutdown", retry=10)
    post(world, type_, sleep="2")
    (first,) = eventually(lambda: world.relay.seen(type=type_))
    os.killpg(first["pid"], signal.SIGKILL)
    eventually(lambda: [record for record in world.relay.seen(type=type_) if record["pid"] != first["pid"]])


def test_replicas_follow_the_scale_annotations_down_to_zero_and_back(world):
    type_ = subscribe(world, "poll", retry=10)
    revise(world, "poll", min_scale="2")
    eventually(lambda: len(function_processes(world.kubeconfig)["poll"]) == 2)
    pids = set(function_processes(world.kubeconfig)["poll"])
    for _ in range(40):
        post(world, type_)
    eventually(lambda: {record["pid"] for record in world.relay.seen(type=type_)} == pids)

    revise(world, "poll", min_scale="0", window="1s")
    post(world, type_, name="cold")
    (record,) = eventually(lambda: world.relay.seen(name="cold"))
    assert record["pid"] not in pids
    eventually(lambda: not any(map(psutil.pid_exists, {*pids, record["pid"]})))
    eventually(lambda: function_processes(world.kubeconfig)["poll"] == [])
    post(world, type_, name="again")
    eventually(lambda: world.relay.seen(name="again"))


def test_a_service_cannot_choose_what_code_this_machine_runs(world):
    env = [{"name": "FUNCTION_TARGET", "value": "admit"}, {"name": "PYTHONPATH", "value": "/elsewhere"}]
    template = {"spec": {"serviceAccountName": "ebb-admit", "containers": [{"env": env}]}}
    put(world, resources.FUNCTION, "other", template=template)
    type_ = subscribe(world, "other")
    post(world, type_)
    assert eventually(lambda: world.relay.seen(type=type_))[0]["pythonpath"] == os.environ.get("PYTHONPATH")


def test_events_flow_again_after_the_api_server_restarts(world):
    world.server.kill()
    wait_until(world.api.answers, "the API server", [world.server.start()])
    client = Client.connect(world.kubeconfig)

    def arrives():
        client.create(pod(f"after-{uuid.uuid4().hex[:8]}"))
        return any(record.get("name", "").startswith("after-") for record in world.relay.seen())

    eventually(arrives, interval=0.5)


def test_a_killed_relay_leaves_no_process_and_its_restart_calls_for_a_sweep(world):
    eventually(lambda: any(function_processes(world.kubeconfig).values()))
    family = psutil.Process(world.relay.daemon.process.pid).children(recursive=True)
    world.relay.daemon.kill()
    eventually(lambda: all(map(is_gone, family)), timeout=30)
    world.client.create(pod("meanwhile"))
    signs = len(world.relay.seen(kind="ApiServerSource", function="reconcile"))
    world.relay.start()
    eventually(lambda: len(world.relay.seen(kind="ApiServerSource", function="reconcile")) > signs)
    assert not world.relay.seen(name="meanwhile")
