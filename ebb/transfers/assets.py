"""Models and data sets from S3, laid out below HF_HOME as they are below the job's path in the bucket."""

import uuid
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path, PurePosixPath

from ebb import storage
from ebb.errors import EbbError

_PARALLEL = 4


def fetch(env: Mapping[str, str], certificates: str, target: Path) -> None:
    def setting(name: str) -> str:
        return env.get(name, "").strip()  # a Secret made from a file usually ends in a newline

    endpoint = setting("AWS_S3_ENDPOINT")
    options = {
        "endpoint": endpoint if "://" in endpoint or not endpoint else f"https://{endpoint}",
        "region": setting("AWS_DEFAULT_REGION"),
        "access_key_id": setting("AWS_ACCESS_KEY_ID"),
        "secret_access_key": setting("AWS_SECRET_ACCESS_KEY"),
        "verify": setting("S3_VERIFY_SSL"),
        "ca": certificates,
    }
    bucket = storage.Bucket("s3", setting("AWS_S3_BUCKET"), options)
    folder = setting("AWS_PATH").strip("/")
    names = _file_names(dict(bucket.list(folder)), folder)
    if not names:
        raise EbbError(f"there is nothing below {bucket.url}/{folder}")
    with ThreadPoolExecutor(_PARALLEL) as pool:
        list(pool.map(lambda key: _download(bucket, key, target / names[key]), names))
    print(f"fetched {len(names)} files from {bucket.url}/{folder}")


def _file_names(sizes: dict[str, int], folder: str) -> dict[str, PurePosixPath]:
    """By key. Consoles mark a folder with an empty object of its name, which is no file."""
    folders = {folder} | {str(parent) for key in sizes for parent in PurePosixPath(key).parents}
    names = {key: PurePosixPath(key).relative_to(folder) for key in sizes if key.rstrip("/") not in folders}
    if stray := next((key for key, name in names.items() if ".." in name.parts or name.is_absolute()), None):
        raise EbbError(f"the key {stray} leads out of the directory")
    return names


def _download(bucket: storage.Bucket, key: str, path: Path) -> None:
    """Another job may be reading the same claim, so the file appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{uuid.uuid4().hex}.partial")
    try:
        with partial.open("wb") as file:
            file.writelines(bucket.download(key))
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
