"""The time limit is a setting of the whole cluster. It is changed only until the training's work is made."""

import json

import pytest

from ebb.core import apis, settings
from tests.support.steps import s3_connection
from tests.support.trainings import Trainings
from tests.support.wait import eventually

pytestmark = pytest.mark.exclusive


def test_a_training_is_stopped_at_its_time_limit(kubectl, module_namespace, git_server, s3):
    config = ("configmap", settings.CONFIG_NAME, "-n", settings.NAMESPACE)

    def set_limit(value):
        kubectl("patch", *config, "--type=merge", "-p", json.dumps({"data": {"training.timeout": value}}))

    trainings = Trainings(kubectl, module_namespace)
    trainings.push_trainer(git_server)
    kubectl.apply(s3_connection(s3, "store", f"s3://{s3.new_bucket()}", pod=True, namespace=module_namespace))
    before = kubectl.get(*config)["data"].get("training.timeout")
    set_limit("15s")
    try:
        trainings.start("slow", "hang", data=None)
        pod = eventually(lambda: trainings.status("slow").get("podName"), 240, 1)
    finally:
        set_limit(before)
    status = trainings.outcome("slow")
    assert (status["state"], status["reason"]) == ("failed", "TaskRunTimeout"), status

    def has_stopped():
        left = trainings.get(apis.POD, pod)
        return left is None or left["status"]["phase"] == "Failed"

    eventually(has_stopped, interval=1)
    assert trainings.has_tekton() or trainings.get(apis.POD, pod)  # and with it the logs
