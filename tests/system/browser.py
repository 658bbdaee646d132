"""Drive a real JupyterLab, on loopback, in Chromium; or in Firefox, with AULA_BROWSER=firefox."""

import json
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect, sync_playwright

expect.set_options(timeout=60_000)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
NOTEBOOK = "window.jupyterapp.shell.currentWidget.content"
PANEL = ".jp-NotebookPanel:not(.lm-mod-hidden)"
SIZES = [(1366, 650), (1024, 650)]  # a school laptop's window, and the same beside another
both_sizes = pytest.mark.parametrize(
    "size", [SIZES[0], pytest.param(SIZES[1], marks=pytest.mark.thorough)], ids=lambda size: str(size[0])
)
HIDDEN = (Path(__file__).parent / "hidden.js").read_text(encoding="utf-8")
# JupyterLab adds a notebook's later cells when the browser is idle, and a headless one seldom says so.
ALWAYS_IDLE = """
window.requestIdleCallback = (work) => setTimeout(work, 0, {didTimeout: false, timeRemaining: () => 50});
window.cancelIdleCallback = clearTimeout.bind(window);
"""
SETTLE = """async () => {
    const panel = window.jupyterapp.shell.currentWidget, end = Date.now() + 60_000;
    const view = panel.node.querySelector(".jp-WindowedPanel-outer");
    for (let before, calm = 0; calm < 3; ) {
        if (Date.now() > end) throw new Error("the page does not come to rest");
        await new Promise((done) => setTimeout(done, 120));
        const text = view.textContent, now = `${view.scrollTop} ${view.scrollHeight} ${text}`;
        const isBusy = panel.sessionContext.session?.kernel?.status !== "idle";
        const prompts = [...view.querySelectorAll(".jp-InputPrompt")];
        const isRunning = prompts.some((each) => each.textContent.includes("*"));
        calm = now === before && !isBusy && !isRunning && !text.includes("Loading widget") ? calm + 1 : 0;
        before = now;
    }
}"""
# anywidget gives a widget two seconds to start, which a page that shares its core with other tests may miss.
PATIENT = "{ const real = AbortSignal.timeout; AbortSignal.timeout = ms => real.call(AbortSignal, 10 * ms); }"


@contextmanager
def server(command, home):
    """Start a command that opens JupyterLab. Yields a function from a page's path to its URL."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    token = secrets.token_hex(16)
    config = {
        "ServerApp": {"ip": "127.0.0.1", "port": port, "port_retries": 0, "allow_root": True},
        "IdentityProvider": {"token": token},
        "LabApp": {
            "open_browser": False,
            "expose_app_in_browser": True,
            "news_url": None,
            "extension_manager": "readonly",
            "check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        },
    }
    home.mkdir(parents=True, exist_ok=True)
    for name in ("jupyter_server_config.json", "jupyter_lab_config.json"):
        (home / name).write_text(json.dumps(config), encoding="utf-8")
    folders = ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    environment = os.environ | dict.fromkeys(folders, str(home))
    with (home / "server.log").open("wb") as log:
        process = psutil.Popen(command, env=environment, cwd=home, stdout=log, stderr=subprocess.STDOUT)
    try:
        for _ in range(600):
            assert process.poll() is None, (home / "server.log").read_text(encoding="utf-8")
            with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
                break
            time.sleep(0.1)
        yield lambda path: f"http://127.0.0.1:{port}/lab/tree/{path}?reset&token={token}"
    finally:
        family = [*process.children(recursive=True), process]
        process.terminate()
        for survivor in psutil.wait_procs(family, timeout=15)[1]:
            survivor.kill()


def aula_lab(folder, *flags):
    return [sys.executable, "-m", "aula", "lab", str(folder), *flags]


@contextmanager
def launched():
    with sync_playwright() as playwright:
        if os.environ.get("AULA_BROWSER") == "firefox":
            path = shutil.which("firefox-esr") or shutil.which("firefox")
            browser = playwright.firefox.launch(executable_path=path, channel="moz-firefox")
        else:
            browser = playwright.chromium.launch(
                executable_path=shutil.which("chromium"),
                args=QUIET,
                ignore_default_args=["--hide-scrollbars"],
            )
        yield browser
        browser.close()


def button(part, label):
    return part.get_by_role("button", name=re.compile(rf"^\W*?{re.escape(label)}$"))


def press(part, label):
    button(part, label).click()


def type_over(page, source):
    """In the editor that has the focus. Playwright's own `insert_text` adds line ends in Firefox."""
    page.keyboard.press("Control+a")
    page.evaluate("text => document.execCommand('insertText', false, text)", source)


class Notebook:
    def __init__(self, browser, url, size=SIZES[0]):
        self.page = browser.new_page(viewport={"width": size[0], "height": size[1]})
        self.failures = []
        self.page.on("pageerror", lambda error: self.failures.append(error.stack))
        self.page.add_init_script(ALWAYS_IDLE)
        self.page.add_init_script(PATIENT)
        self.page.goto(url)
        self.cells = self.page.locator(f"{PANEL} .jp-Cell")
        self.wait_until_open()

    def wait_until_open(self):
        kernel = "window.jupyterapp?.shell.currentWidget?.sessionContext?.session?.kernel"
        self.page.wait_for_function(f"{kernel}?.status === 'idle'", timeout=120_000, polling=100)
        expect(self.cells).to_have_count(len(self.sources()))

    def change_to(self, name):
        """Another notebook in this one's place, on a new kernel. It spares loading JupyterLab again."""
        self.page.evaluate(
            """async (path) => {
                await window.jupyterapp.serviceManager.sessions.shutdownAll();
                window.jupyterapp.shell.currentWidget.dispose();
                await window.jupyterapp.commands.execute("docmanager:open", {path});
            }""",
            name,
        )
        self.wait_until_open()

    def command(self, name, **arguments):
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def run_all(self):
        self.command("notebook:run-all-cells")
        self.settle()

    def index(self, text):
        """Of the first code cell that holds this text."""
        return self.page.evaluate(
            f"""text => {NOTEBOOK}.widgets.findIndex(
                cell => cell.model.type === 'code' && cell.model.sharedModel.getSource().includes(text))""",
            text,
        )

    def sources(self):
        return self.page.evaluate(f"{NOTEBOOK}.widgets.map(cell => cell.model.sharedModel.getSource())")

    def active(self):
        return self.page.evaluate(f"{NOTEBOOK}.activeCellIndex")

    def output(self, text):
        assert self.index(text) >= 0, text
        return self.cells.nth(self.index(text)).locator(".jp-Cell-outputArea")

    def start(self, text, source=None):
        """Click the cell that holds `text`, type `source` over it, and press Shift+Enter."""
        assert self.index(text) >= 0, text
        cell = self.cells.nth(self.index(text))
        cell.scroll_into_view_if_needed()
        cell.locator(".cm-line").first.click()
        if source is not None:
            type_over(self.page, source)
        self.page.keyboard.press("Shift+Enter")
        return cell.locator(".jp-Cell-outputArea")

    def run(self, text, source=None):
        """The same, and wait. Returns the cell's output."""
        output = self.start(text, source)
        self.settle()
        return output

    def settle(self):
        """Until no cell runs, every widget is drawn, and the page has stopped moving."""
        self.page.evaluate(SETTLE)

    def assert_in_view(self, part, name):
        """Without any scrolling of ours."""
        self.settle()
        self.photograph(name)
        faults = part.evaluate(HIDDEN)
        assert not faults, (name, faults)

    def wait_until_saved(self, holds):
        """Until this holds of the file's text."""
        end = time.monotonic() + 60
        while not holds(self.path.read_text(encoding="utf-8")):
            assert time.monotonic() < end, "it was not saved"
            self.page.wait_for_timeout(100)

    def strip(self):
        """Each task's state, as its button shows it."""
        buttons = self.page.locator(f"{PANEL} .aula-strip button:not(.aula-versions)")
        return buttons.evaluate_all("all => all.map(each => each.className.replace('aula-', ''))")

    def task_button(self, place):
        return self.page.locator(f"{PANEL} .aula-strip button").nth(place)

    def errors(self):
        return self.page.locator("[data-mime-type='application/vnd.jupyter.stderr']").all_inner_texts()

    def photograph(self, name):
        """Keep a screenshot, if AULA_SCREENSHOTS names a folder."""
        if folder := os.environ.get("AULA_SCREENSHOTS"):
            self.page.screenshot(path=Path(folder) / f"{self.page.viewport_size['width']}-{name}.png")

    def close(self):
        self.page.evaluate("async () => { await window.jupyterapp.serviceManager.sessions.shutdownAll() }")
        self.page.close()
