"""Trainings on a real node, with a shell script as their toolchain."""

from ebb.core import apis
from tests.support.cli import Shell
from tests.support.modeltraining import toolchain, training
from tests.support.steps import ssh_connection
from tests.support.wait import eventually

TRAINER = """#!/bin/sh
echo "training in $PWD with $*"
case "$MODE" in
  fail) exit 3 ;;
  hang) trap 'exit 143' TERM; sleep 600 & wait ;;
  gated) until [ -e go ]; do sleep 0.2; done ;;
  greedy) exec python -c 'b"x" * 2**30' ;;
esac
umask 077
mkdir output
echo 'output: {run_id: run-7}' > output/odahuflow.project.yaml
echo appended >> in/a.csv
cp mt.json in/a.csv output/
env > output/env
printf %s "$TEXT" > output/text
cat /proc/mounts > output/mounts
"""
TEXT = "$(HOME) $$ $(context.taskRun.name) $(params.none) 'ü\""


class Trainings:
    def __init__(self, kubectl, namespace):
        self.kubectl, self.namespace = kubectl, namespace

    def start(self, name, mode="", **changes):
        spec = {
            "model": {"name": name, "version": "1"},
            "toolchain": "shell",
            "data": [{"connection": "store", "remotePath": "/data/", "localPath": "in/"}],
            "envs": [{"name": "MODE", "value": mode}, {"name": "TEXT", "value": TEXT}],
            "resources": {"limits": {"cpu": "1", "memory": "128Mi"}, "requests": {"cpu": "10m"}},
        }
        self.kubectl.client.create(training(name, self.namespace, **spec | changes))

    def push_trainer(self, git_server):
        """Make the toolchain `shell` and the Connection `code`. Gives the repository."""
        # Code that shares a name with one of the steps' own imports must not be run by them.
        repository = git_server.repository({"train": TRAINER, "yaml.py": "raise SystemExit(9)"}, private=True)
        (repository.path / "train").chmod(0o755)
        self.commit = repository.commit({})
        self.kubectl.apply(
            toolchain("shell", self.namespace, entrypoint="/workspace/train", defaultImage="dev.local/host"),
            ssh_connection(git_server, repository, pod=True, namespace=self.namespace),
        )
        return repository

    def has_tekton(self):
        return self.kubectl.client.serves(apis.TASKRUN)

    def get(self, api, name):
        return self.kubectl.client.get(apis.Ref(api, self.namespace, name))

    def status(self, name):
        return self.get(apis.MODELTRAINING, name).get("status", {})

    def until(self, name, **wanted):
        def reached():
            status = self.status(name)
            return status if wanted.items() <= status.items() else None

        return eventually(reached, timeout=240, interval=1, message=lambda: f"{name}: {self.status(name)}")

    def outcome(self, name):
        eventually(
            lambda: self.status(name).get("state") in ("succeeded", "failed"),
            300,
            1,
            lambda: self.status(name),
        )
        return self.status(name)

    def command(self, *arguments):
        return Shell(self.kubectl.kubeconfig, self.namespace)(*arguments).stdout
