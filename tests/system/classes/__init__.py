"""Beginners' programs, model-written and model-labelled without sight of the judge.

`tuning` was used to build the hints. `fresh` only measures them: whoever tunes on it must replace it.
Each `[[program]]` has its `kind` (logic, error or right), its `faults`, the `lines` that a teacher
would accept for each, and the `fixed` program.
"""

import tomllib
from pathlib import Path


def read_class(which, problem):
    path = Path(__file__).parent / which / f"{problem}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8"))["program"]
