"""What people do to a job, and beside it. Each tells the invariants what it may rightly lead to."""

from functools import partial
from itertools import count

from ebb.core import apis, objects, well_known, work
from ebb.core.ledger import Ledger, is_settled
from ebb.lifecycle.resuming import RESUME
from tests.faults import velero
from tests.faults.controllers import holds_quota

ACTIONS = (
    "suspend",
    "resume",
    "edit",
    "cancel",
    "rerun",
    "delete",
    "recreate",
    "evict",
    "squat",
    "vacate",
    "replace",
)
ACTIONS += ("drain", "refuse", "lose_node", "recover_node", "restore", "restore_status", "carry_on")
_MOST_DISRUPTIONS = 8  # so that the retries do not run out


class Users:
    def __init__(self, world, invariants, chance, any_pod):
        self.world, self.client, self.scenario = world, world.client, world.scenario
        self.promises, self.chance = invariants, chance
        self.any_pod = any_pod
        self._numbers = count(1)
        self._work_names = {}  # in order, so that a seed repeats
        self._squatters = []
        world.server.watchers.append(self._note_name)

    @property
    def job(self):
        """Nobody touches it before a restore is complete."""
        return None if self.world.restoring else self.promises.job

    def _note_name(self, before, after):
        if not before and work.is_work(after) and objects.is_controlled_by(after, self.job or {}):
            self._work_names[apis.ref_of(after)] = True

    def _is_suspended(self):
        return well_known.PAUSE in objects.annotations(self.job) or (
            not self.scenario.queued
            and objects.dig(self.job, "spec", *self.promises.kind.spec_rules.suspend_path) is True
        )

    def _annotate(self, key, value):
        self.client.patch(self.scenario.ref, {"metadata": {"annotations": {key: value}}})

    def _set_suspended(self, wish):
        if self.scenario.queued:
            return self._annotate(well_known.PAUSE, "true" if wish else None)
        patch = wish
        for key in reversed(("spec", *self.promises.kind.spec_rules.suspend_path)):
            patch = {key: patch}
        return self.client.patch(self.scenario.ref, patch)

    def suspend(self):
        if self.job and not self._is_suspended():
            self.promises.allow_restart()
            self._set_suspended(True)

    def resume(self):
        """Any other job is left alone, since a write would wake one that is stuck."""
        if self.job and self._is_suspended():
            self._set_suspended(False)

    def edit(self):
        if self.job and (patch := self.scenario.edit(next(self._numbers))):
            self.promises.allow_restart()
            self.promises.allow_rerun()
            self.promises.expect_edit()
            self.client.patch(self.scenario.ref, {"spec": patch})

    def cancel(self):
        if self.job:
            self.promises.cancelled.add(objects.uid(self.job))
            self._annotate(well_known.CANCEL, "true")

    def rerun(self, prefix=""):
        if self.job:
            self.promises.allow_rerun()
            self._annotate(well_known.RERUN, f"{prefix}{next(self._numbers)}")

    def carry_on(self):
        self.rerun(RESUME)

    def delete(self):
        if self.job:
            self.client.delete(self.scenario.ref)
            for ref, obj in list(self.world.server.objects.items()):  # what it had yet to adopt
                is_support = not work.is_work(obj) and ref.api is not apis.WORKLOAD
                if velero.LABEL in objects.labels(obj) and is_support and not objects.owners(obj):
                    self.client.delete(ref)

    def recreate(self):
        if not self.world.restoring:
            self.delete()
            self.client.create(self.scenario.job())

    def evict(self):
        for workload in self.world.find(apis.WORKLOAD):
            if holds_quota(workload) and not objects.is_true(workload, "Evicted"):
                if objects.is_controlled_by(workload, self.promises.job or {}):
                    self.promises.allow_restart()
                self.world.kueue.evict(workload)

    def _victim(self, phase):
        """A pod of the job, once Ebb tracks it. Tekton makes its pods without the finalizer."""
        pods = [
            pod
            for pod in self.world.find(apis.POD)
            if pod["status"]["phase"] == phase and work.is_tracked(pod) and work.is_released(pod)
            if not objects.is_terminating(pod) and objects.uid(pod) not in self.world.stranded
            if not self.promises.is_from_backup(pod)
        ]
        if not (self.job and pods) or self.promises.disruptions.total() >= _MOST_DISRUPTIONS:
            return None
        pod = self.chance.choice(pods) if self.any_pod else min(pods, key=objects.name)
        self.promises.allow_retry(pod)
        return pod

    def _evict(self, pod, *conditions):
        target = {"type": "DisruptionTarget", "status": "True", "reason": "EvictionByEvictionAPI"}
        self.world.change(pod, status={"conditions": [*(conditions or pod["status"]["conditions"]), target]})
        self.client.delete(apis.ref_of(pod))

    def _exits_well(self):
        return (
            self.scenario.api in (apis.TRAINJOB, apis.MPIJOB, apis.PYTORCHJOB) and self.chance.random() < 0.5
        )

    def drain(self):
        if pod := self._victim("Running"):
            if self._exits_well():
                self.world.exits_well.add(objects.uid(pod))
            self._evict(pod)

    def refuse(self):
        if pod := self._victim("Pending"):
            self.world.change(
                pod, spec={"nodeName": "full"}, status={"phase": "Failed", "reason": "OutOfcpu"}
            )

    def lose_node(self):
        if pod := self._victim("Running"):
            self.world.stranded.add(objects.uid(pod))
            self.world.were_stranded.add(objects.uid(pod))
            self._evict(pod, {"type": "Ready", "status": "False"}, objects.condition(pod, "ContainersReady"))

    def recover_node(self):
        self.world.stranded.clear()

    def replace(self):
        """As `kubectl replace` does to a finished job: Ebb's annotations go."""
        if self.job and is_settled(self.job):
            self.promises.replaced.add(objects.uid(self.job))
            wiped = dict.fromkeys((well_known.RUN, well_known.LEDGER))
            self.client.patch(self.scenario.ref, {"metadata": {"annotations": wiped}})

    def restore(self, with_status=False):
        job = self.job
        if not job or self.world.stranded or self._squatters or not Ledger.of(job).spec:
            return
        self.promises.expect_restore()
        for obj in velero.lose(self.world):
            if obj is not job:
                velero.queue(self.world, obj, partial(velero.bring_back, self.world))
            elif with_status and not self.promises.may_get_status_late(job):
                velero.queue(self.world, job, lambda job: self._bring_status(job, self._bring_job(job)))
            else:
                velero.queue(self.world, job, self._bring_job)
                if with_status:
                    velero.queue(self.world, job, self._bring_status)

    def restore_status(self):
        self.restore(with_status=True)

    def _bring_job(self, saved):
        return velero.bring_back(self.world, saved)

    def _bring_status(self, saved, job=None):
        """Velero writes it with its next request, so not after the job has got to another run or outcome."""
        job = job or self.promises.job
        ledger = Ledger.of(job)
        is_restored = ledger.restored or not ledger.spec  # it may say so before its ledger does
        has_ended = self.promises.kind.stored(job).phase.is_final and not is_restored
        if saved.get("status") and ledger.run <= Ledger.of(saved).run and not (ledger.resetting or has_ended):
            self.promises.expect_status(saved)
            self.world.server.store(
                self.scenario.ref, objects.without_nulls(job | {"status": saved["status"]})
            )

    def squat(self):
        """A stranger takes a name that the job's work once had."""
        if free := [ref for ref in self._work_names if ref not in self.world.server.objects]:
            ref = self.chance.choice(free)
            metadata = {"name": ref.name, "namespace": ref.namespace, "labels": {"bystander": "true"}}
            spec = {"template": {"spec": {}}} if ref.api == apis.JOB else {}  # every real Job has one
            self.client.create(ref.api.new(ref.name, metadata=metadata, spec=spec))
            self._squatters.append(ref)

    def vacate(self):
        while self._squatters:
            del self.world.server.objects[self._squatters.pop()]  # nothing watches a stranger's object
