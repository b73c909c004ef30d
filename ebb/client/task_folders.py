"""A folder of lm-eval's tasks, with all that the chosen tasks read, laid out for a pod."""

import ast
import glob
import os
import posixpath
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path
from typing import Any

import yaml

from ebb.client import hub
from ebb.core import objects
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.driver import layout
from ebb.transfers import trees

MOUNT = f"{layout.ROOT}/task_files"  # of the whole tree. Its folder INSIDE is at layout.TASKS too
INSIDE, WORKING = "tasks", "working"
SKIPPED = (".*", "__pycache__/")
# What `datasets` takes for a format, and not for a data set's name.
_FORMATS = ("json", "csv", "parquet", "text", "arrow", "pandas", "xml", "hdf5", "webdataset")
_FORMATS_OF_FOLDERS = ("imagefolder", "audiofolder", "videofolder", "pdffolder")
_DOWNLOADS = re.compile(
    rb"\b(load_dataset|from_pretrained|(hf_hub|snapshot)_download|(import|from) evaluate)\b"
)
_FILE_OR_PATTERN = re.compile(r"(\./)?(\w[^/\0]*/)*(\w[^/\0]*\.\w+|(?<=\w/)\*[^/\0]*)")

_Chain = list[tuple[Path, Obj]]  # a task's files, in the order in which lm-eval merges them


class _Function(str):
    """The value of a `!function` tag."""


class _Loader(yaml.CSafeLoader):
    pass


class _Dumper(yaml.SafeDumper):
    pass


_Loader.add_constructor("!function", lambda _, node: _Function(node.value))
_Dumper.add_representer(_Function, lambda dumper, name: dumper.represent_scalar("!function", str(name)))


class TaskFolder:
    """Raises EbbError, OSError and ValueError."""

    def __init__(self, folder: Path, wanted: Sequence[str], warn: Callable[[str], None]) -> None:
        if not folder.is_dir():
            raise EbbError(f"there is no task folder {folder}")
        self._root = Path(os.path.abspath(folder))
        self.tree: dict[str, Path | bytes] = {}
        self.outside: set[str] = set()  # what is sent from beyond the folder
        self.helpers: set[Path] = set()
        self.configs: dict[Path, Obj] = {}  # of the files that the chosen tasks are made from
        self.downloads: list[str] = []
        self.may_download = False  # as a helper or a metric may, unless the image has what it needs
        self.data_sets: set[tuple[str, str]] = set()  # on the hub, each with its revision
        self.unknown: list[str] = []  # data that is not sent, and may have changed at any time
        self._add(self._root, INSIDE)
        files = [path for path in self.tree.values() if isinstance(path, Path) and path.suffix == ".yaml"]
        chains = []
        self._unread: dict[str, str] = {}  # broken files, by the task that each is called after
        for path in sorted(files):
            try:
                chains.append(list(_chain(path)))
            except EbbError as error:
                warn(f"lm-eval will skip {os.path.relpath(path)}: {error}")
                self._unread[path.stem] = os.path.relpath(path)
        if not chains:
            raise EbbError(f"{folder} has no task: lm-eval reads the files in it that end in .yaml")
        for chain in self._chosen(chains, list(wanted)):
            self._carry(chain)

    @property
    def needs_working_directory(self) -> bool:
        return any(name.startswith(f"{WORKING}/") for name in self.tree)

    def _chosen(self, chains: list[_Chain], wanted: list[str]) -> list[_Chain]:
        """By task, group or tag, with the members of groups. Any other name is one of lm-eval's own."""
        configs, chosen = [_merged(chain) for chain in chains], {}
        for name in wanted:
            found = [
                n for n, config in enumerate(configs) if any(fnmatchcase(o, name) for o in _names(config))
            ]
            if not found and name in self._unread:  # or lm-eval's own task of that name would be scored
                raise EbbError(f"the task {name} is missing, since {self._unread[name]} cannot be loaded")
            self.downloads += [] if found else [f"the data of the task {name}"]
            for number in found:
                chosen[number] = chains[number]
                wanted += (member for member in _members(configs[number].get("task")) if member not in wanted)
        return list(chosen.values())

    def _carry(self, chain: _Chain) -> None:
        """Adds what a task's files name, and makes each name the path in the pod."""
        merged = _merged(chain)
        data_set = "" if merged.get("custom_dataset") else str(merged.get("dataset_path") or "")
        revision = str(objects.dig(merged, "dataset_kwargs", "revision", default="main"))
        self.configs.update(chain)
        for path, config in chain:
            # A value that a later file replaces is never read, and may be a mere placeholder.
            used = {key: value for key, value in config.items() if merged[key] is value}
            changed = self._rewritten(used, path, data_set, revision)
            if "include" in config:
                changed["include"] = _mapped(config["include"], partial(self._included, path))
            earlier = self.tree[place := self._add(path)]
            if changed := {key: value for key, value in changed.items() if value != config[key]}:
                made = (_load(path, earlier) if isinstance(earlier, bytes) else config) | changed
                self.tree[place] = yaml.dump(made, Dumper=_Dumper, sort_keys=False).encode()

    def _rewritten(self, value: Any, path: Path, data_set: str, revision: str) -> Any:
        if isinstance(value, _Function):
            self._add_helper(value, path)
        if isinstance(value, list):
            return [self._rewritten(item, path, data_set, revision) for item in value]
        if not isinstance(value, dict):
            return value
        made = {key: self._rewritten(item, path, data_set, revision) for key, item in value.items()}
        data_set = str(value.get("dataset_path") or data_set)
        is_format = data_set in (*_FORMATS, *_FORMATS_OF_FOLDERS)
        self.may_download |= bool(value.get("hf_evaluate"))
        if value.get("dataset_path") and not is_format:
            found = "" if self._is_namesake(data_set, path) else self._data(data_set, path)
            made["dataset_path"] = found or data_set
            if not found:
                self.downloads.append(f"the data set {data_set}")
                self.data_sets.add(
                    (data_set, str(objects.dig(value, "dataset_kwargs", "revision", default=revision)))
                )
        arguments = made.get("dataset_kwargs")
        for url in re.findall(r"'(\w+://[^']+)'", repr(arguments)):
            self.unknown.append(url)
            self.downloads.append("data from a URL")
        if isinstance(arguments, dict) and (is_format or not data_set):
            made["dataset_kwargs"] = self._arguments(arguments, path, is_format)
        return made

    def _is_namesake(self, data_set: str, task: Path) -> bool:
        """Whether it is a hub name, and a folder of tasks is called after it, as with tasks/gsm8k."""
        is_name = hub.NAME.fullmatch(data_set) and not os.path.exists(data_set)
        return bool(is_name) and any(
            any((base / data_set).rglob("*.yaml")) for base in (task.parent, self._root)
        )

    def _arguments(self, arguments: Obj, path: Path, is_format: bool) -> Obj:
        """Of a format such as json, or of a task's own loader. Those of a data set are relative to that."""

        def required(name: str) -> str:
            is_below = arguments.get("data_dir") not in (None, name) and not os.path.isabs(name)
            if is_below or "://" in name:
                return name
            if not (found := self._data(name, path)) and is_format and not os.path.isabs(name):
                raise EbbError(
                    f"{os.path.relpath(path)} reads {name}, which is neither in the working directory nor in"
                    " the task's folder"
                )
            self.unknown += [] if found or not os.path.isabs(name) else [name]  # it may be in the image
            return found or name

        def possible(name: str) -> str:
            return (not is_format and re.search(r"\w[./]\w", name) and self._data(name, path)) or name

        return {
            key: _mapped(value, required if key in ("data_files", "data_dir") else possible)
            for key, value in arguments.items()
        }

    def _data(self, name: str, task: Path) -> str:
        """The path in the pod of a file, folder or pattern. Empty if it is nowhere."""
        if name.startswith(f"{layout.TASKS}/"):  # as in a task that was written for a pod
            name = str(self._root / name.removeprefix(f"{layout.TASKS}/"))
        for base in (Path.cwd(), task.parent, self._root):
            whole = Path(os.path.abspath(base / os.path.expanduser(name)))
            if os.path.exists(whole):
                return _in_pod(self._add(whole))
            if matches := glob.glob(os.path.expanduser(name), root_dir=base, recursive=True):
                fixed = next(folder for folder in whole.parents if folder.is_dir())
                place = self._place(fixed / "*").removesuffix("/*")
                for match in (Path(os.path.abspath(base / match)) for match in matches):
                    if match.is_file():
                        self._add(match, f"{place}/{match.relative_to(fixed)}")
                return _in_pod(f"{place}/{whole.relative_to(fixed)}")
        return ""

    def _included(self, path: Path, name: str) -> str:
        place = self._place(Path(os.path.normpath(path.resolve().parent / name)))
        is_same = posixpath.normpath(posixpath.join(posixpath.dirname(self._place(path)), name)) == place
        return name if is_same and place.startswith(INSIDE) else _in_pod(place)

    def _add_helper(self, function: str, task: Path) -> None:
        """lm-eval looks beside the task's file, and then imports the module."""
        module = function.rpartition(".")[0].replace(".", "/") + ".py"
        for base, place in ((task.resolve().parent, posixpath.dirname(self._place(task))), (Path(), WORKING)):
            if (helper := base / module).is_file():
                for sibling in helper.parent.glob("*.py"):  # which it may import
                    self._add(sibling, f"{place}/{sibling.relative_to(base)}")
                self.helpers.add(helper)
                self.may_download |= bool(_DOWNLOADS.search(helper.read_bytes()))
                for name in _files_named_in(helper):
                    self._add(Path(name), f"{WORKING}/{posixpath.normpath(name)}")
                return

    def _add(self, path: Path, place: str = "") -> str:
        place = place or self._place(path)
        for name, each in trees.walk(path, SKIPPED).items():
            self.tree.setdefault(f"{place}/{name}".rstrip("/"), each)
        if not path.resolve().is_relative_to(self._root.resolve()):
            self.outside.add(os.path.relpath(path))
        return place

    def _place(self, path: Path) -> str:
        for root in (self._root, self._root.resolve()):
            if path.is_relative_to(root):
                return posixpath.normpath(f"{INSIDE}/{path.relative_to(root)}")
        return f"outside/{objects.digest(os.path.relpath(path.parent, self._root))[:8]}/{path.name}"


def _in_pod(place: str) -> str:
    return layout.TASKS + place.removeprefix(INSIDE) if place.startswith(INSIDE) else f"{MOUNT}/{place}"


def _files_named_in(helper: Path) -> Iterator[str]:
    """The files below the working directory that its strings name or match."""
    with suppress(SyntaxError):  # the pod's Python may be newer
        for node in ast.walk(ast.parse(helper.read_bytes())):
            text = node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""
            if _FILE_OR_PATTERN.fullmatch(text):
                yield from filter(os.path.isfile, [text, *glob.glob(text)])


def _load(path: Path, data: bytes | None = None) -> Obj:
    try:
        config = yaml.load(path.read_bytes() if data is None else data, _Loader)
    except (yaml.YAMLError, OSError, ValueError) as error:
        raise EbbError(f"{path.name} cannot be read: {' '.join(str(error).split())}") from None
    if not isinstance(config, dict):
        raise EbbError(f"{path.name} holds no mapping")
    return config


def _chain(path: Path, above: tuple[Path, ...] = ()) -> Iterator[tuple[Path, Obj]]:
    if path.resolve() in above:
        raise EbbError(f"{path.name} includes itself")
    config = _load(path)
    for name in _strings(config.get("include")):
        yield from _chain(Path(os.path.normpath(path.resolve().parent / name)), (*above, path.resolve()))
    yield path, config


def _merged(chain: _Chain) -> Obj:
    return {key: value for _, config in chain for key, value in config.items()}


def _names(config: Obj) -> list[str]:
    own = [config.get("group") or config.get("task"), config.get("tag")]
    return [*(name for each in own for name in _strings(each)), *_members(config.get("task_list"))]


def _members(tasks: Any) -> Iterator[str]:
    """Those that a group names, but not those that it defines."""
    for each in tasks if isinstance(tasks, list) else []:
        if isinstance(each, dict) and not {"dataset_path", "include"} & each.keys():
            yield from _members(each["task"] if isinstance(each.get("task"), list) else [each.get("task")])
        elif isinstance(each, str):
            yield each


def _strings(value: Any) -> list[str]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, str)]


def _mapped(value: Any, change: Callable[[str], str]) -> Any:
    if isinstance(value, dict):
        return {key: _mapped(item, change) for key, item in value.items()}
    if isinstance(value, list):
        return [_mapped(item, change) for item in value]
    return change(value) if type(value) is str else value
