"""The child of judge/stepping.py: `python python_steps.py PROGRAM` leaves its trace in `.steps`."""

import importlib
import json
import site
import sys
from pathlib import Path
from types import FunctionType

STEPS_FILE = ".steps"


def main() -> None:
    path, report, here = Path(sys.argv.pop()), Path(STEPS_FILE).resolve(), Path(__file__).parent
    sys.path += [str(here), str(here.parent)]  # the package itself is out of a student's reach
    harness, tracer = map(importlib.import_module, ("python_harness", "tracer"))
    del sys.path[-2:]
    site.setquit()
    code = compile(path.read_text(encoding="utf-8"), path, "exec")
    run = tracer.trace(FunctionType(code, {"__name__": "__main__", "input": harness.quiet_input}), [])
    steps = [(each.line, each.variables, run.printed[: each.printed][-200:]) for each in run.moments]
    is_whole = run.complete and not isinstance(run.error, tracer.RanTooLong)
    report.write_text(json.dumps([steps, is_whole]), encoding="utf-8")


if __name__ == "__main__":
    main()
