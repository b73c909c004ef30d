"""What an evaluation's pod says about itself."""

from dataclasses import replace

from ebb.core import diagnosis, objects, work
from ebb.core.objects import Obj, dig
from ebb.kinds.lmevaljob import pod as pods
from ebb.kinds.shared import masking
from ebb.kinds.view import View
from ebb.records.answers import Answer
from ebb.records.driver_client import MAIN


def main_status(pod: Obj) -> Obj:
    return next((c for c in diagnosis.container_statuses(pod) if c["name"] == MAIN), {})


def is_driver_up(pod: Obj) -> bool:
    running = dig(main_status(pod), "state", "running") is not None
    return running and not work.has_ended(pod) and not diagnosis.is_gone(pod)


def outputs_claim(pod: Obj) -> str:
    volumes = (v for v in dig(pod, "spec", "volumes", default=[]) if v["name"] == pods.OUTPUTS_VOLUME)
    return str(dig(next(volumes, None), "persistentVolumeClaim", "claimName", default=""))


def with_denials(message: str, pod: Obj) -> str:
    denied = objects.annotations(pod).get(pods.DENIED)
    return f"{message}\n{denied}" if denied else message


def masked(view: View, pod: Obj, answer: Answer) -> Answer:
    """The driver masks what it knows to be secret. Upstream's masks nothing."""
    bars = [bar | {"message": masking.masked(view, pod, bar["message"])} for bar in answer.bars]
    journal = answer.journal and replace(
        answer.journal, remark=masking.masked(view, pod, answer.journal.remark)
    )
    return replace(answer, message=masking.masked(view, pod, answer.message), bars=bars, journal=journal)
