"""Which tests share an xdist worker, and in which order the workers take them.

A group runs on one worker, in order, so its servers start once. The longest chain begins first: the tests
that share the node, and then those that need it alone. Tests without a cluster belong to no group and come
last, where they fill the gaps.
"""

import fcntl
import os
from functools import cache
from pathlib import Path

import pytest

NODE, ALONE = "node/", "alone"
# The first match counts. A file of tests/api or tests/node that is not named here is a group of its own.
GROUPS = [
    # These four take about equally long, since the tests that need the node alone wait for the last of them.
    (
        "node/cli/test_examples.py",
        "node/trainjob/test_frameworks.py",
        "node/trainjob/test_sdk.py",
        "node/pytorchjob/test_checkpoints.py",
    ),
    ("node/modeltraining", "node/lmevaljob/test_transfers.py", "node/images", "node/mpijob"),
    ("node/lmevaljob", "node/cli/test_why.py", "node/core", "node/local"),  # many pods each, so in turn
    ("node/cli", "node/pytorchjob", "node/trainjob/test_life_cycle.py", "node/queueing"),
    (
        "api/lmevaljob/test_journal_real.py",
        "api/lmevaljob/test_journal_driver.py",
        "api/lmevaljob/test_driver",
        "api/lmevaljob/test_task_index.py",
        "api/core/test_lost_node.py",
        "api/images/test_layered.py",
    ),
    (NODE,),
    (ALONE,),
    (  # these share the API server with upstream's CRDs
        "api/trainjob",
        "api/modeltraining",
        "api/mpijob",
        "api/pytorchjob",
        "api/queueing",
        "api/lmevaljob/test_upstream_crd.py",
        "api/core/test_any_spec.py",
        "api/core/test_samples.py",
    ),
    ("api/cli", "api/lmevaljob", "api/core", "api/images", "api/telemetry"),
    ("api/eventing/test_install.py",),
]


def is_alone(item):
    return item.get_closest_marker("exclusive") or item.get_closest_marker("own_cluster")


def harm(item):
    """Once the API server has been killed, Kubernetes' controllers stay away for up to a minute."""
    return bool(item.get_closest_marker("own_cluster")), "/test_chaos.py" in item.nodeid


def place(item):
    """The test's rank, and its group if it has one."""
    path = ALONE if is_alone(item) else item.nodeid.removeprefix("tests/").partition("::")[0]
    for rank, members in enumerate(GROUPS):
        if path.startswith(members):
            return rank, path if members == (NODE,) else members[0]
    if path.startswith("api/"):
        return len(GROUPS), path
    return len(GROUPS) + (1 if path.startswith("faults/") else 2), None


def pytest_itemcollected(item):
    if item.nodeid.startswith("tests/node/"):
        item.add_marker("node")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    if hasattr(config, "workerinput"):
        items.sort(key=lambda item: (place(item)[0], harm(item)))
        for item in items:
            if group := place(item)[1]:
                item.add_marker(pytest.mark.xdist_group(group))


@pytest.hookimpl(trylast=True)
def pytest_runtest_teardown(item, nextitem):
    """Even idle servers take processor time, so a worker ends its own once it is past their tiers."""
    if nextitem and place(item)[1] and not place(nextitem)[1]:
        item.session._setupstate.teardown_exact(None)


def hold_on_node(item):
    if not (item and item.get_closest_marker("node")):
        return fcntl.LOCK_UN
    return fcntl.LOCK_EX if is_alone(item) else fcntl.LOCK_SH


@cache
def node_lock(workers_directory):
    return os.open(Path(workers_directory).parent, os.O_RDONLY)


@pytest.hookimpl(wrapper=True, tryfirst=True)  # first, so that the wait is no part of the test's time limit
def pytest_runtest_protocol(item, nextitem):
    """A worker keeps its hold from one test to the next, since their fixtures' jobs go on."""
    if not hasattr(item.config, "workerinput"):
        return (yield)
    lock = node_lock(item.config.option.basetemp)
    fcntl.flock(lock, hold_on_node(item))
    try:
        return (yield)
    finally:
        if hold_on_node(nextitem) != hold_on_node(item):
            fcntl.flock(lock, fcntl.LOCK_UN)
