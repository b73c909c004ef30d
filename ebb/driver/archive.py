"""The driver as one executable zip file, for the ConfigMap. This module is not part of it."""

import functools
import io
import zipfile
from pathlib import Path

_ENTRY = "import sys\nfrom ebb_driver.main import main\nsys.exit(main(sys.argv[1:]))\n"


@functools.cache
def build() -> bytes:
    """The same bytes each time, so that the ConfigMap never looks changed."""
    this = Path(__file__)
    sources = {f"ebb_driver/{p.name}": p.read_text("utf-8") for p in this.parent.glob("*.py") if p != this}
    buffer = io.BytesIO()
    buffer.write(b"#!/usr/bin/env python\n")
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in sorted({"__main__.py": _ENTRY, **sources}.items()):
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
