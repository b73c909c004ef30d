"""The sources, Broker and Triggers for a Plane on the API server in memory: no fault, one event at a time."""

from collections import deque

from ebb import kinds
from ebb.core import apis, objects, well_known, work
from ebb.runtime import hint


class Broker:
    def __init__(self, plane, server):
        self.plane, self._changes = plane, deque()
        server.watchers.append(self._on_change)

    def _on_change(self, before, after):
        obj = after or before
        api = apis.api_of(obj)
        is_child = api in (*work.APIS, apis.WORKLOAD) and well_known.KIND in objects.labels(obj)
        if is_child or api in kinds.JOB_APIS:
            self._changes.append(("reconcile", hint.about(obj, deleted=after is None)))

    def lose_events(self):
        self._changes.clear()

    def deliver(self, *events):
        """These (function, subject) pairs and all that follows. Gives the functions that read anything."""
        plane, queue = self.plane, self._changes
        queue.extend(events)
        before = len(plane.invocations)
        for _ in range(100_000):
            if not queue:
                return [each.function for each in plane.invocations[before:]]
            name, subject = queue.popleft()
            posted = len(plane.cloudevents)
            plane.instance(name).handle(subject)
            wakes = [each for each in plane.cloudevents[posted:] if each.attributes["type"] == hint.WAKE]
            for attributes, data in (*wakes, *plane.turns):
                queue.append((attributes.get("ebbfunction", "reconcile"), hint.read(attributes, data)))
            plane.turns.clear()
        raise AssertionError("the events never stop")

    def sweep(self, is_routine=False):
        """The functions that ran for some job."""
        return self.deliver(("reconcile", hint.Sweep(is_routine)))[1:]
