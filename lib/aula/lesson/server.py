"""Two settings of the Jupyter server that the lessons need. server.json turns this extension on."""

from typing import Any

from aula.core.outputs import drop_live_widgets

# Uploads travel in one websocket message. Past tornado's default of 10 MB the connection drops
# without a word, and the input reader could neither read a large file nor refuse it.
MAX_MESSAGE = 256 * 1024 * 1024


def keep_pictures(model: dict[str, Any], **_: object) -> None:
    """A notebook saved with live widgets would reopen, next period, full of "model not found"."""
    if model.get("type") == "notebook" and model.get("content"):
        drop_live_widgets(model["content"])


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_pictures)
    server.web_app.settings.setdefault("websocket_max_message_size", MAX_MESSAGE)
