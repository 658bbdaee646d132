"""The build hook that points an editable install at this checkout.

The usual `.pth` file will not do. Python 3.11 on Windows misreads one that holds an accent, and Python
on macOS skips one that iCloud has hidden. So the install gets a package that stands in for ours.
"""

import os
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

STAND_IN = """\
import os
__file__ = os.fsdecode({!r})
__path__ = [os.path.dirname(__file__)]
with open(__file__, "rb") as _file:
    exec(compile(_file.read(), __file__, "exec"))
"""


class Editable(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            self.scratch = TemporaryDirectory()
            real, stand_in = Path(self.root, "lib", "aula", "__init__.py"), Path(self.scratch.name, "init.py")
            stand_in.write_text(STAND_IN.format(os.fsencode(real)), encoding="ascii")
            build_data["force_include_editable"] = {str(stand_in): "aula/__init__.py"}
