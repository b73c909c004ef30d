#!/usr/bin/env python
"""The work of every job in `mixed`: tell the witness that it began, take a while, and leave a result."""

import os
import sys
import time
import urllib.request
from pathlib import Path

urllib.request.urlopen(os.environ["WITNESS"], timeout=120).close()
time.sleep(float(os.environ["SECONDS"]))
if "--target" in sys.argv:  # as the toolchain of a ModelTraining
    target = Path(sys.argv[sys.argv.index("--target") + 1])
    target.mkdir(parents=True, exist_ok=True)
    (target / "model.txt").write_text(os.environ["WITNESS"])
