"""`make demo`: two real models are scored in real pods and compared, on a cluster that is gone afterwards."""

import os
import shlex
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from rich.console import Console

from ebb.local.installing import function_processes

SMALL_MODEL, MODEL = "EleutherAI/pythia-14m", "EleutherAI/pythia-70m"
TASKS = Path(__file__).resolve().parent / "tutorial/tasks"

console = Console(highlight=False, markup=False, soft_wrap=True)


def step(text: str) -> None:
    console.print(f"\n{text}", style="bold")


class DemoError(Exception):
    pass


class Shell:
    """Runs `ebb` against the demo's cluster, in a folder that goes with it."""

    def __init__(self, home: str) -> None:
        path = os.pathsep.join([str(Path(sys.executable).parent), os.environ.get("PATH", os.defpath)])
        self.folder, self._environment = Path(home), os.environ | {"PATH": path, "EBB_HOME": home}

    def cleaner(self) -> subprocess.Popen[bytes]:
        """Removes the cluster when its input closes, which happens even if this process is killed."""
        script = 'read _; ebb down --yes >/dev/null && rm -rf "$EBB_HOME"'
        return subprocess.Popen(
            script, shell=True, env=self._environment, stdin=subprocess.PIPE, start_new_session=True
        )

    def connect(self) -> Path:
        """Gives the kubeconfig."""
        script = 'eval "$(ebb env)" && env -0'
        variables = subprocess.check_output(script, shell=True, env=self._environment, text=True)
        pairs = (variable.split("=", 1) for variable in variables.split("\0")[:-1])
        self._environment = {name: value for name, value in pairs if not name.lower().endswith("_proxy")}
        return Path(self._environment["KUBECONFIG"])

    def show(self, line: str, stdout: int | None = None) -> None:
        console.print(f"$ {line}", style="cyan")
        subprocess.run(shlex.split(line), env=self._environment, cwd=self.folder, stdout=stdout, check=True)


def download_model(model: str = MODEL) -> Path:
    """Return the model's folder in a Hugging Face cache. Only the first run needs the network."""
    from huggingface_hub import snapshot_download, utils

    default = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "ebb")
    cache = Path(os.environ.get("EBB_CACHE") or default, "models")
    folder = cache / f"models--{model.replace('/', '--')}"
    complete = cache / f"{folder.name}.complete"
    if not complete.exists():
        console.print(f"Downloading {model}")
        utils.disable_progress_bars()
        try:
            snapshot_download(model, cache_dir=cache, allow_patterns=["*.json", "*.safetensors"])
        except Exception as error:  # the hub's errors share no base class
            raise DemoError(f"Could not download {model}: {error}") from error
        complete.touch()
    return folder


def wait_for_zero(kubeconfig: Path) -> None:
    deadline, started = time.monotonic() + 180, time.monotonic()
    while any(function_processes(kubeconfig).values()):
        if time.monotonic() > deadline:
            raise DemoError("The functions did not scale to zero.")
        time.sleep(1)
    console.print(f"No function has a process, {time.monotonic() - started:.0f} s after the last job.")


def demonstrate(shell: Shell) -> None:
    names = []
    for model in (SMALL_MODEL, MODEL):
        names.append(model.rpartition("/")[2])
        (shell.folder / names[-1]).symlink_to(next((download_model(model).resolve() / "snapshots").iterdir()))
    (shell.folder / "tasks").symlink_to(TASKS)

    step("1. Start a local Kubernetes cluster with Ebb. The first time, that downloads its programs")
    shell.show("ebb up --offline", subprocess.DEVNULL)
    kubeconfig = shell.connect()

    step("2. Score two models with lm-eval, each in a pod, and compare them")
    options = "--tasks everyday_facts --tasks-dir tasks -a dtype=float32 --log_samples --name demo"
    shell.show(f"ebb eval {' '.join(f'./{name}' for name in names)} {options}")

    step("3. With nothing left to do, Ebb scales to zero")
    wait_for_zero(kubeconfig)

    step("4. Write the comparison, with every question and answer, to one page")
    page = shlex.quote(str(Path("report.html").resolve()))
    shell.show(f"ebb report {' '.join(f'demo-{name}' for name in names)} -o {page}")


def main() -> None:
    shell = Shell(tempfile.mkdtemp(prefix="ebb-demo-"))
    cleaner = shell.cleaner()
    try:
        demonstrate(shell)
    except (DemoError, subprocess.CalledProcessError) as error:
        sys.exit(f"The demo failed. {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    finally:
        cleaner.communicate()
    if cleaner.returncode:
        sys.exit("The demo could not remove its cluster.")
    console.print("\nThe cluster is gone. Open report.html, and go on with docs/tutorial.md.")


if __name__ == "__main__":
    main()
