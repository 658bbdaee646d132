"""What the lessons need of the Jupyter server. lesson/config/server.json turns this extension on."""

from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.utils import to_os_path, url_path_join
from tornado import web

from aula import registry
from aula.core.outputs import drop_live_widgets

# Uploads travel in one websocket message. Past tornado's default of 10 MB the connection drops
# without a word, and the input reader could neither read a large file nor refuse it.
MAX_MESSAGE = 256 * 1024 * 1024


def keep_pictures(model: dict[str, Any], **_: object) -> None:
    """A notebook saved with live widgets would reopen, next period, full of "model not found"."""
    if model.get("type") == "notebook" and model.get("content"):
        drop_live_widgets(model["content"])


class Lessons(JupyterHandler):
    """Answers ui/front/plugin.js, so that the page need not know what a task is. It runs no code."""

    @web.authenticated
    def post(self, action: str) -> None:
        from aula.lesson.notebook import MALFORMED, Lesson
        from aula.lesson.outline import outline

        try:
            body = self.get_json_body() or {}
            lesson = Lesson(body["notebook"])
            text = registry.text_for(lesson)
            if action == "outline":
                self.finish(outline(lesson, text))
                return
            from aula.lesson.export import page

            path = Path(to_os_path(body["path"], self.contents_manager.root_dir))
            self.finish(page(lesson, path.parent, lesson.title or path.stem, text.language))
        except MALFORMED:
            raise web.HTTPError(400) from None


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    server.contents_manager.register_pre_save_hook(keep_pictures)
    server.web_app.settings.setdefault("websocket_max_message_size", MAX_MESSAGE)
    server.web_app.add_handlers(".*$", [(url_path_join(server.base_url, "aula/(outline|page)"), Lessons)])
