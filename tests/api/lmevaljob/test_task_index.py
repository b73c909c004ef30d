"""The launcher's short cuts through real lm-eval's index of tasks, with a few of the built-in ones."""

import sys
from importlib.util import find_spec

import pytest

from tests.support.cluster import run

SCRIPT = """
import sys
from lm_eval.tasks import TaskManager, _index
from ebb.driver.launcher import index_tasks_sooner

every_file = _index.TaskIndex._iter_yaml_files
few = lambda root: every_file(root / "mmlu/default" if (root / "mmlu").exists() else root)
_index.TaskIndex._iter_yaml_files = staticmethod(few)

def index(*wanted):
    if wanted:
        index_tasks_sooner(list(wanted))
    return TaskManager(include_path=sys.argv[1]).task_index

plain = index()
assert len(plain) > 57 and plain["mmlu_anatomy"].cfg["output_type"] == "multiple_choice"
for wanted in ("mmlu_anatomy", "my_group", "my_tag", "m*", "absent"):
    assert index("mine", wanted) == plain, wanted
own = index("mine", "mmlu_virology")
assert own == {name: plain[name] for name in ("mine", "mmlu_virology", "my_group", "my_tag")}
assert index() == plain, "a task that makes an index of its own gets all"
"""


@pytest.mark.skipif(not find_spec("lm_eval"), reason="Needs the examples extra")
def test_the_index_is_lm_evals_own_and_leaves_out_only_what_no_wanted_task_can_need(tmp_path):
    (tmp_path / "mine.yaml").write_text("{task: mine, tag: my_tag}")
    (tmp_path / "replacement.yaml").write_text("{task: mmlu_virology}")
    (tmp_path / "group.yaml").write_text("{group: my_group, task: [mine, mmlu_anatomy]}")
    run([sys.executable, "-c", SCRIPT, tmp_path])
