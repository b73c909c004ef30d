"""Where a model is, how a pod gets at it, and whether it is known to be the same next time."""

import os
import re
from pathlib import Path
from urllib.parse import urlsplit

from ebb.client import copying, hub, task_folders
from ebb.client.copying import OnClaim, OnProgress
from ebb.client.drafts import Draft, Options
from ebb.client.uploads import ROOT, Upload
from ebb.core import apis, objects
from ebb.core.errors import EbbError
from ebb.core.objects import Obj
from ebb.driver import layout, model_code
from ebb.transfers import trees

S3_LOGIN = {"accessKeyId": "AWS_ACCESS_KEY_ID", "secretAccessKey": "AWS_SECRET_ACCESS_KEY"}
_S3_PLACE = {"region": "AWS_DEFAULT_REGION", "endpoint": "AWS_ENDPOINT_URL"}
PARTS = ("peft", "delta", "tokenizer", "lora_local_path")  # model arguments that name more files
_TRAINING_STATE = ("optimizer.pt", "optimizer.bin", "scheduler.pt", "rng_state*.pth", "events.out.*")
_OTHER_STEPS = ("checkpoint-*/", "global_step*/")
_WEB = ("http://", "https://")
_SERVED = "a server may change its model"


def slug(word: str) -> str:
    if word.startswith(_WEB):
        word = urlsplit(word).fragment or urlsplit(word).hostname or ""
    path = os.path.abspath(os.path.expanduser(word))
    last = re.sub(r"^.*/models--(?:[^/]+--)?([^/]+)/snapshots/[^/]+$", r"\1", path).rpartition("/")[2]
    return re.sub(r"[^a-z0-9]+", "-", last.lower())[-36:].strip("-") or "model"


class Sources:
    """Each method changes the draft, and gives the model arguments or the path that name the files."""

    def __init__(self, options: Options, on_progress: OnProgress) -> None:
        self._options, self._on_progress = options, on_progress
        self._uploads: dict[tuple[Path, tuple[str, ...]], Upload] = {}

    def add(self, made: Draft, given: Obj) -> Obj:
        word, arguments, model_type = made.model, dict(given), made.job["spec"]["model"]
        on_hub = []
        for part in (part for part in PARTS if isinstance(arguments.get(part), str)):
            if not (path := self._located(made, part, arguments[part], arguments)):
                on_hub.append(part)
                made.downloads.append(f"the {part} {arguments[part]}")
            arguments[part] = path or arguments[part]
        made.unknown += (f"lm-eval takes no commit for its {part}" for part in on_hub)
        if word.startswith(_WEB):
            return self._served(made, arguments)
        if word.startswith("s3://"):
            return self._in_bucket(made) | arguments
        if "completions" in model_type or "chat" in model_type or "base_url" in arguments:
            made.unknown.append(_SERVED)
            return {"model": word} | arguments
        if path := self._located(made, "pretrained", word, arguments):
            return {"pretrained": path} | arguments
        name, _, revision = word.partition("@")
        if revision and "revision" in arguments:
            raise EbbError(f"{word} has a revision, and --model_args has another")
        revision = revision or str(arguments.pop("revision", ""))
        made.downloads.insert(0, f"the model {name}")
        if not model_code.is_local(model_type):
            made.unknown.append(f"the model type {model_type} takes no commit")
        elif not on_hub:  # or lm-eval would ask those repositories for this commit too
            try:
                revision = hub.commit(name, revision or "main", "models", self._options.offline)
            except EbbError as error:
                made.unknown.append(str(error))
        keys = ("revision", "tokenizer_revision") if model_type.startswith("vllm") else ("revision",)
        return {"pretrained": name} | (dict.fromkeys(keys, revision) if revision else {}) | arguments

    def _located(self, made: Draft, argument: str, word: str, arguments: Obj) -> str:
        """A folder, here or on a claim. Empty for a name on the hub."""
        if word.startswith(copying.SCHEME):
            place = OnClaim.parse(word)
            made.claims.append(place.claim)
            made.unknown.append("files on a claim may change")
            made.mount_claim(place.claim, mounted := f"{layout.ROOT}/{argument}/{place.claim}")
            return f"{mounted}/{place.path}".rstrip("/")
        folder = Path(os.path.expanduser(word))
        if folder.is_file():
            raise EbbError(f"{word} is a file; name the model's folder, and a GGUF file with gguf_file=")
        if not folder.is_dir():
            if hub.NAME.fullmatch(word.partition("@")[0]):
                return ""
            raise EbbError(f"{word} is no folder, hub name, pvc://CLAIM/PATH, s3://BUCKET/PATH or URL")
        if argument == "pretrained" and "gguf_file" not in arguments:
            _check_model(made, folder / str(arguments.get("subfolder", "")))
        steps = () if "subfolder" in arguments else _OTHER_STEPS
        skipped = (*task_folders.SKIPPED, *_TRAINING_STATE, *steps)
        if (key := (folder.resolve(), skipped)) not in self._uploads:
            self._uploads[key] = Upload.of(word, trees.walk(folder, skipped), self._on_progress)
        made.uploads.append(upload := self._uploads[key])
        made.mount_claim(upload.name, mounted := f"{layout.ROOT}/{argument}/{slug(word)}")
        return f"{mounted}/{ROOT}"

    def _served(self, made: Draft, arguments: Obj) -> Obj:
        url, spec, chosen = urlsplit(made.model), made.job["spec"], self._options.model_type or ""
        if re.fullmatch(r"|localhost|::1|0\.0\.0\.0|127\.[\d.]+", url.hostname or ""):
            raise EbbError(
                f"a pod cannot reach {made.model}. On the local cluster, open the port with"
                " `ebb up --host-port`, and use the host host.ebb.internal"
            )
        made.unknown.append(_SERVED)
        path = url.path.rstrip("/") or "/v1"
        is_chat = path.endswith("/chat/completions") or "chat" in chosen
        if "completions" not in chosen:  # a type such as vllm is for the group's other models
            spec["model"] = f"local-{'chat-' * is_chat}completions"
        if is_chat:
            spec.setdefault("chatTemplate", {"enabled": True})
        path += "" if path.endswith("/completions") else f"{'/chat' * is_chat}/completions"
        found = arguments | {"base_url": url._replace(path=path, fragment="").geturl()}
        found |= {"model": url.fragment} if url.fragment else {}
        if not {"model", "tokenizer"} & found.keys():
            found.setdefault("tokenizer_backend", "none")
        elif "tokenizer" not in found and model_code.sources(spec["model"], found):
            spec["allowOnline"] = True  # for its tokenizer, unless the server has one to offer
        return found

    def _in_bucket(self, made: Draft) -> Obj:
        bucket, _, path = made.model.removeprefix("s3://").partition("/")
        secret = next((name for name in self._options.secrets if "=" not in name), None)
        if not (secret and bucket):
            keys = " and ".join(S3_LOGIN.values())
            raise EbbError(f"{made.model} needs a bucket, and --secret with the keys {keys}")
        made.unknown.append("files in a bucket may change")
        # The spec takes a bucket's name only from a Secret.
        named = apis.SECRET.new(f"ebb-bucket-{objects.digest(bucket)}", stringData={"bucket": bucket})
        made.support.append(named)
        s3: Obj = {"path": path.strip("/"), "bucket": {"name": objects.name(named), "key": "bucket"}}
        s3 |= {each: {"name": secret, "key": key} for each, key in S3_LOGIN.items()}
        s3 |= {each: {"name": secret, "key": key, "optional": True} for each, key in _S3_PLACE.items()}
        made.job["spec"]["offline"] = {"storage": {"s3": s3}}
        return {"pretrained": layout.HF_HOME}


def _check_model(made: Draft, folder: Path) -> None:
    has_config = (folder / "config.json").exists()
    if (folder / "adapter_config.json").exists():
        made.unknown.append(hub.ADAPTER)
        made.downloads += [] if has_config else [f"the base model of {made.model}"]
    elif not has_config and model_code.is_local(made.job["spec"]["model"]):
        below = sorted(path.parent for depth in ("*", "*/*") for path in folder.glob(f"{depth}/config.json"))
        raise EbbError(f"{made.model} has no config.json" + "".join(f"; {path} has" for path in below[:1]))
