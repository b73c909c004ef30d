"""Jobs of all kinds on a local cluster, with two replicas of each function and under fire.

The full run: pytest tests/node/local/test_chaos.py -s --chaos-jobs 200 --timeout 3600
"""

import io
import itertools
import json
import random
import tarfile
import time
from collections import Counter
from contextlib import suppress
from urllib.parse import urlsplit

import psutil
import pytest

from ebb import kinds
from ebb.core import apis, ledger, objects
from ebb.core.apis import Ref
from ebb.core.errors import Conflict, Refused, TransientError
from ebb.core.states import Phase
from ebb.core.well_known import FUNCTIONS
from ebb.install import resources
from ebb.kube.client import Client
from ebb.local.installing import function_processes
from tests.support import mixed
from tests.support.cluster import Kubectl, session_cluster
from tests.support.wait import eventually

pytestmark = pytest.mark.exclusive

AT_ONCE = 16
# What to look for in a command line. Functions die most often, being the cheapest to bring back.
VICTIMS = ("functions_framework",) * 4 + ("ebb.local.relay", "kube-apiserver")


@pytest.fixture(scope="module")
def home(s3):
    """Never the cluster of EBB_TEST_KUBECONFIG, whose processes are not the tests' to kill."""
    home = session_cluster()
    keep_replicas(home, 2)
    yield home
    keep_replicas(home, 0)


class Batch:
    """Jobs in a namespace of their own, and what must be true of them in the end."""

    def __init__(self, home, s3, witness, namespace, count, seed):
        self.client = Client.connect(home.kubeconfig)
        self.namespace = namespace
        self._witness = witness
        bucket = s3.new_bucket()
        self._store = s3.store(bucket)
        self._store.put("code/train.txt", b"nothing")
        kubectl = Kubectl(home.kubeconfig)
        kubectl.apply(apis.NAMESPACE.new(namespace))
        references = mixed.references(s3.pod_endpoint, bucket, s3.access_key, s3.secret_key)
        kubectl.apply(apis.SERVICE_ACCOUNT.new("default"), *references, namespace=namespace)
        chance = random.Random(seed)
        self.jobs = [
            mixed.job(api, f"job-{number}", witness.url, seconds=chance.randint(0, 5))
            for number, api in zip(range(count), itertools.cycle(kinds.JOB_APIS))
        ]
        self.waiting = list(self.jobs)

    def stored(self):
        return [job for api in kinds.JOB_APIS for job in self.client.list(api, self.namespace)]

    def feed(self):
        """Top up the jobs under way, if the API server answers. Says whether all have finished."""
        with suppress(TransientError, Refused):  # a server that is just starting refuses everything
            under_way = sum(not state(job).phase.is_final for job in self.stored())
            finished = not under_way and not self.waiting
            for job in self.waiting[: max(0, AT_ONCE - under_way)]:
                with suppress(Conflict):  # an earlier try got through, and its answer did not
                    self.client.create(job | {"metadata": job["metadata"] | {"namespace": self.namespace}})
                self.waiting.remove(job)
            return finished
        return False

    def unsettled(self):
        with suppress(TransientError, Refused):
            return {objects.title(job): state(job) for job in self.stored() if not ledger.is_settled(job)}
        return "no answer from the API server"

    def check(self):
        eventually(lambda: self.feed() and not self.unsettled(), 240, 1, self.unsettled)
        stored = self.stored()
        outcomes = {objects.name(job): state(job) for job in stored}
        assert {name: end for name, end in outcomes.items() if end.phase is not Phase.SUCCEEDED} == {}
        once_each = {objects.name(job): mixed.starts_expected(apis.api_of(job)) for job in self.jobs}
        assert outcomes.keys() == once_each.keys()
        assert self._witness.starts() == once_each
        for job in stored:
            self._check_result(job)
        eventually(lambda: not self.client.list(apis.PING_SOURCE, self.namespace), message="no timer is left")
        eventually(lambda: not self._live_pods(), message=self._live_pods)

    def _check_result(self, job):
        if apis.LMEVALJOB.describes(job):
            assert json.loads(job["status"]["results"])["results"]["quiz"]["acc,none"] == 0.75
        elif apis.MODELTRAINING.describes(job):
            (artifact,) = job["status"]["artifacts"]
            content = bytes(self._store.get(f"models/{artifact['artifactName']}").bytes())
            assert model_in(content).decode() == f"{self._witness.url}/{objects.name(job)}"

    def _live_pods(self):
        pods = self.client.list(apis.POD, self.namespace)
        return [objects.name(pod) for pod in pods if pod["status"]["phase"] in ("Pending", "Running")]


def state(job):
    return kinds.load(apis.api_of(job)).stored(job)


def model_in(artifact):
    """Despite its name, an artifact is a gzipped tar file."""
    with tarfile.open(fileobj=io.BytesIO(artifact)) as archive:
        return archive.extractfile(
            next(name for name in archive.getnames() if name.endswith("model.txt"))
        ).read()


def keep_replicas(home, count):
    annotations = {"autoscaling.knative.dev/min-scale": str(count)}
    for name in FUNCTIONS:
        service = Ref(resources.FUNCTION, resources.NAMESPACE, name)
        Client.connect(home.kubeconfig).patch(
            service, {"spec": {"template": {"metadata": {"annotations": annotations}}}}
        )


def kill_one(home, sign, chance):
    """Only ever a process of the tests' cluster. Says whether there was one."""
    found = []
    for process in psutil.Process(home.supervisor()).children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            if any(word.endswith(sign) for word in process.cmdline()[:4]):
                found.append(process)
    if found:
        with suppress(psutil.NoSuchProcess):
            chance.choice(found).kill()
            return True
    return False


def test_two_replicas_of_every_function_run_each_job_once(home, s3):
    eventually(lambda: [len(pids) for pids in function_processes(home.kubeconfig).values()] == [2] * 4)
    replicas = function_processes(home.kubeconfig)
    api_port = urlsplit(json.loads(home.kubeconfig.read_text())["clusters"][0]["cluster"]["server"]).port
    with mixed.witness() as witness:
        Batch(home, s3, witness, "two-replicas", len(kinds.JOB_APIS), seed=0).check()
    for pid in replicas["reconcile"]:  # the others get few events or none
        (worker,) = psutil.Process(pid).children()
        ports = [link.raddr.port for link in worker.net_connections() if link.raddr]
        assert api_port in ports, "a replica had no part in the work"


def test_jobs_finish_once_while_functions_the_relay_and_the_api_server_are_killed(home, s3, pytestconfig):
    count, seed = pytestconfig.getoption("chaos_jobs"), pytestconfig.getoption("chaos_seed")
    chance, kills = random.Random(seed), Counter()
    with mixed.witness() as witness:
        batch = Batch(home, s3, witness, "chaos", count, seed)
        began = time.monotonic()
        for volley in itertools.count():
            has_had_enough = batch.feed() or (not batch.waiting and volley >= count // 2)
            if has_had_enough and kills.keys() == set(VICTIMS):
                break
            assert time.monotonic() - began < 240 + 10 * count, batch.unsettled()
            for victim in chance.sample(VICTIMS, len(VICTIMS)):
                batch.feed()
                time.sleep(chance.uniform(0.5, 4))
                if kill_one(home, victim, chance):
                    kills[victim] += 1
        batch.check()
    print(f"\n{count} jobs in {time.monotonic() - began:.0f} s; killed: {dict(kills)}")
