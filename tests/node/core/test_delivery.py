"""Events that do not arrive, or arrive twice. Only those of this module's namespaces are withheld."""

from contextlib import ExitStack, contextmanager

import pytest

from ebb.core import apis, ledger, objects
from ebb.core.apis import Ref
from ebb.install import resources
from ebb.install.doctor import why_not_ready
from tests.support import lmeval, mixed
from tests.support.cli import named
from tests.support.cluster import fresh_namespace
from tests.support.wait import consistently, eventually

pytestmark = pytest.mark.exclusive


class Stage:
    def __init__(self, client, kubectl, namespace, witness):
        self.client, self.kubectl, self.namespace, self.witness = client, kubectl, namespace, witness

    def submit(self, name, spec=None, **wishes):
        env = [{"name": "WITNESS", "value": f"{self.witness.url}/{name}"}, {"name": "SECONDS", "value": "0"}]
        job = lmeval.job(name, {"pod": {"container": {"env": env}}, **(spec or {})}, **wishes)
        self.client.create(named(job, namespace=self.namespace))

    def get(self, api, name):
        return self.client.get(Ref(api, self.namespace, name))

    def state(self, name):
        return objects.dig(self.get(apis.LMEVALJOB, name), "status", "state")

    def phase(self, name):
        return objects.dig(self.get(apis.POD, name), "status", "phase")

    def has_polling_timer(self):
        timers = self.client.list(apis.PING_SOURCE, self.namespace)
        return any(timer["spec"]["ceOverrides"]["extensions"] == {"ebbtimer": "poll"} for timer in timers)

    def reaches(self, name, state):
        eventually(lambda: self.state(name) == state, 180, message=lambda: self.get(apis.LMEVALJOB, name))

    def ran_once(self, name):
        eventually(lambda: ledger.is_settled(self.get(apis.LMEVALJOB, name)), 180)
        assert '"acc,none": 0.75' in self.get(apis.LMEVALJOB, name)["status"]["results"]
        assert self.witness.starts()[name] == 1

    def _ready(self, ref):
        eventually(lambda: not why_not_ready(self.client.get(ref)), message=f"{ref} is ready")

    @contextmanager
    def added(self, obj):
        ref = resources.ref_of(obj)
        self.kubectl.apply(obj)
        try:
            self._ready(ref)
            yield
        finally:
            self.client.delete(ref)

    def sweeping(self):
        """The sweep, sooner than every ten minutes."""
        spec = self.client.get(resources.SWEEP)["spec"] | {"schedule": "*/2 * * * * *"}
        metadata = {"name": self.namespace, "namespace": resources.NAMESPACE}
        return self.added(apis.PING_SOURCE.new(self.namespace, metadata=metadata, spec=spec))

    @contextmanager
    def withholding(self, function, *filters):
        ref = Ref(resources.TRIGGER, resources.NAMESPACE, function)
        usual = self.client.get(ref)["spec"]["filters"]
        self.client.patch(ref, {"spec": {"filters": [*usual, {"not": {"any": list(filters)}}]}})
        try:
            self._ready(ref)
            yield
        finally:
            self.client.patch(ref, {"spec": {"filters": usual}})
            self._ready(ref)

    def without_watch_events(self, function):
        return self.withholding(function, {"exact": {"namespace": self.namespace}})

    def switched_off(self, function):
        return self.withholding(
            function,
            {"exact": {"namespace": self.namespace}},
            {"prefix": {"source": f"/apis/v1/namespaces/{self.namespace}/"}},
            {"prefix": {"subject": f"LMEvalJob/{self.namespace}/"}},
        )

    def doubled(self, function):
        spec = self.client.get(Ref(resources.TRIGGER, resources.NAMESPACE, function))["spec"]
        metadata = {"name": f"{function}-again", "namespace": resources.NAMESPACE}
        return self.added(resources.TRIGGER.new(metadata["name"], metadata=metadata, spec=spec))


@pytest.fixture(scope="module")
def new_stage(kubeconfig, kubectl):
    """Timers tick every two seconds here, since much is left to them."""
    client, interval = kubectl.client, "lmes-pod-checking-interval"
    usual = client.get(resources.CONFIG)["data"].get(interval)
    with mixed.witness() as witness, ExitStack() as cleanup:
        cleanup.callback(client.patch, resources.CONFIG, {"data": {interval: usual}})
        client.patch(resources.CONFIG, {"data": {interval: "2s"}})

        def new():
            namespace = cleanup.enter_context(fresh_namespace(kubeconfig))
            kubectl.apply(mixed.references()[0], namespace=namespace)
            return Stage(client, kubectl, namespace, witness)

        yield new


@pytest.fixture(scope="module")
def stage(new_stage):
    return new_stage()


def test_no_function_does_the_part_of_another_that_is_switched_off(stage, new_stage):
    """All four at once, each for a namespace of its own."""
    no_admit, no_reconcile, no_poll, no_shutdown = stage, new_stage(), new_stage(), new_stage()

    def each_part_is_left_undone():
        assert no_admit.state("held") is None, "nobody says why a job is held"
        assert no_admit.get(apis.POD, "held") is None
        assert no_reconcile.get(apis.POD, "unstarted") is None, "nothing starts"
        assert no_poll.state("unpolled") == "Scheduled", "the results wait in the pod"
        assert no_shutdown.phase("unstopped") == "Running", "the driver stays up"
        return True

    with (
        no_admit.switched_off("admit"),
        no_reconcile.switched_off("reconcile"),
        no_poll.switched_off("poll"),
        no_shutdown.switched_off("shutdown"),
    ):
        no_admit.submit("held", {"suspend": True})
        no_admit.submit("free")
        no_reconcile.submit("unstarted")
        no_poll.submit("unpolled")
        no_shutdown.submit("unstopped")
        no_admit.ran_once("free")
        eventually(lambda: no_poll.witness.starts()["unpolled"], 180)
        no_shutdown.reaches("unstopped", "Complete")
        consistently(each_part_is_left_undone, 5, 0.5)
        assert no_poll.phase("unpolled") == "Running"
    no_shutdown.ran_once("unstopped")
    eventually(lambda: no_shutdown.phase("unstopped") == "Succeeded")
    with stage.sweeping():
        no_poll.ran_once("unpolled")
        no_admit.reaches("held", "Suspended")
        no_reconcile.ran_once("unstarted")


def test_with_no_watch_event_the_sweep_and_the_timer_take_a_job_to_its_end(stage):
    with stage.without_watch_events("reconcile"):
        stage.submit("unheard", gate=lmeval.GATE)
        with stage.sweeping():
            stage.reaches("unheard", "Running")
            eventually(stage.has_polling_timer)
        lmeval.open_gate(stage.kubectl, stage.namespace, "unheard")
        stage.ran_once("unheard")
        eventually(lambda: stage.phase("unheard") == "Succeeded")


def test_with_every_event_twice_at_once_there_is_one_pod_and_one_result(stage):
    names = [f"echo-{number}" for number in range(3)]
    with stage.doubled("admit"), stage.doubled("reconcile"), stage.doubled("poll"), stage.doubled("shutdown"):
        for name in names:
            stage.submit(name)
        for name in names:
            stage.ran_once(name)
            assert ledger.Ledger.of(stage.get(apis.LMEVALJOB, name)).starts == 1
