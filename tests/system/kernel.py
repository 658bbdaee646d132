"""A real kernel, started as JupyterLab starts it."""

import json
import os
import re
from contextlib import contextmanager

from jupyter_client.manager import start_new_kernel

from helpers import edited, text_of, words


class Kernel:
    def __init__(self, manager, client, cells):
        self.manager, self.client, self.cells = manager, client, cells

    def cell(self, piece):
        return next(c for c in self.cells if c["cell_type"] == "code" and piece in text_of(c))

    def run(self, piece, *changes):
        """The lesson's cell that holds this text, with changes."""
        cell = self.cell(piece)
        return self.type(edited(text_of(cell), *changes), cell["id"])

    def type(self, source, cell="new"):
        """What the page shows, in order. An error's own text comes after `!`."""
        content = {"code": source, "silent": False, "allow_stdin": False, "stop_on_error": False}
        request = self.client.session.msg("execute_request", content, metadata={"cellId": cell})
        self.client.shell_channel.send(request)
        shown = []
        while (message := self.client.get_iopub_msg(timeout=60))["content"].get(
            "execution_state"
        ) != "idle" or (message["parent_header"].get("msg_id") != request["msg_id"]):
            content = message["content"]
            if message["msg_type"] in ("display_data", "execute_result"):
                shown.append(words(content["data"].get("text/html", "")) or content["data"]["text/plain"])
            elif message["msg_type"] in ("error", "stream"):
                shown.append(
                    content.get("text") or "!" + re.sub(r"\x1b\[.*?m", "", "\n".join(content["traceback"]))
                )
        return "\n".join(shown)


@contextmanager
def opened(content, folder, environment=os.environ, name="Còpia de (1) ñ.ipynb"):
    path = folder / name
    path.write_text(json.dumps(content), encoding="utf-8")
    environment = environment | {"JPY_SESSION_NAME": str(path), "IPYTHONDIR": str(folder)}
    manager, client = start_new_kernel(cwd=folder, env=environment)
    try:
        yield Kernel(manager, client, content["cells"])
    finally:
        client.stop_channels()
        manager.shutdown_kernel()
