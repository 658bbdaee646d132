"""docs/jupyterhub.sh, with a whole class. It makes and removes system accounts, so it must be asked for:
as root on a spare computer, `AULA_TEST_HUB=1 pytest tests/system/test_hub.py -n 0 -s`."""

import json
import os
import shutil
import socket
import subprocess
import tempfile
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from statistics import median

import psutil
import pytest
import requests
import websocket
from browser import launched, type_over
from playwright.sync_api import expect

from aula import cola
from helpers import edited, tasks_of, typed

pytestmark = pytest.mark.skipif(not os.environ.get("AULA_TEST_HUB"), reason="it makes system accounts")
SCRIPT = Path(__file__).parents[2] / "docs" / "jupyterhub.sh"
TEACHER, STUDENTS = "aulatest-profe", [f"aulatest-{number:02}" for number in range(30)]
PORT, FILE = 18650, cola.PROBLEM.notebook
HUB = f"http://127.0.0.1:{PORT}"
TASK = next(task for task in tasks_of(cola.PROBLEM) if "--final" in task.starter)
RIGHT = typed(TASK)
WRONG = edited(RIGHT, "] < ", "] <= ")


@pytest.fixture(scope="module")
def hub():
    """Its folder, and its process."""
    folder = Path(tempfile.mkdtemp(prefix="aula-hub-"))
    folder.chmod(0o755)
    (folder / "list.txt").write_text("\r\n".join(STUDENTS), encoding="utf-8-sig")  # as Notepad saves it
    places = {"AULA_PREFIX": f"{folder}/opt", "AULA_WORK": f"{folder}/srv", "AULA_PORT": str(PORT)}
    with (folder / "log").open("wb") as log:
        command = [SCRIPT, TEACHER, folder / "list.txt"]
        process = psutil.Popen(command, env=os.environ | places, stdout=log, stderr=log)
    try:
        while b"JupyterHub is now running" not in (folder / "log").read_bytes():
            assert process.poll() is None, (folder / "log").read_text(encoding="utf-8")
            time.sleep(1)
        yield folder, process
    finally:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            process.terminate()
            for survivor in psutil.wait_procs(family, timeout=60)[1]:
                survivor.kill()
        for name in (TEACHER, *STUDENTS):
            subprocess.run(["userdel", "--remove", name], capture_output=True)
        shutil.rmtree(folder)


def password_of(folder, name):
    lines = (folder / "opt" / "hub" / "passwords.txt").read_text(encoding="utf-8").split()
    return dict(line.split(":") for line in lines)[name]


def as_user(name, *command):
    return ["runuser", "-u", name, "--", *map(str, command)]


class Student:
    """Does over HTTP what the page does."""

    def __init__(self, name, password):
        self.web, self.url = requests.Session(), f"{HUB}/user/{name}/api"
        self.web.trust_env = False
        self.web.get(f"{HUB}/hub/login")
        form = {"username": name, "password": password, "_xsrf": self.web.cookies["_xsrf"]}
        self.web.post(f"{HUB}/hub/login", form).raise_for_status()
        while f"/user/{name}/lab" not in self.web.get(f"{HUB}/user/{name}/lab").url:
            time.sleep(3)
        self.web.headers["X-XSRFToken"] = self.web.cookies.get("_xsrf", path=f"/user/{name}/")
        session = {"path": FILE, "type": "notebook", "kernel": {"name": "python3"}}
        kernel = self.web.post(f"{self.url}/sessions", json=session).json()["kernel"]["id"]
        cookie = self.web.prepare_request(requests.Request("GET", self.url)).headers["Cookie"]
        address = f"{self.url.replace('http', 'ws', 1)}/kernels/{kernel}/channels"
        connected = socket.create_connection(("127.0.0.1", PORT), timeout=600)
        self.kernel = websocket.create_connection(address, cookie=cookie, origin=HUB, socket=connected)
        self.run("%load_ext aula\nfrom aula.cola import taller\ntaller.explora()")

    def run(self, code):
        """Returns the verdict that the kernel announces."""
        header = {"msg_id": uuid.uuid4().hex, "msg_type": "execute_request", "session": "a", "version": "5.3"}
        request = {"header": header, "parent_header": {}, "metadata": {"cellId": TASK.id}, "channel": "shell"}
        self.kernel.send(json.dumps(request | {"content": {"code": code, "silent": False}}))
        verdict = None
        while True:
            said = json.loads(self.kernel.recv())
            if said["parent_header"].get("msg_id") == header["msg_id"]:
                verdict = said["content"].get("metadata", {}).get("aula_verdict", verdict)
                if said["content"].get("execution_state") == "idle":
                    return verdict

    def save(self, source, verdict):
        model = self.web.get(f"{self.url}/contents/{FILE}").json()
        cell = next(cell for cell in model["content"]["cells"] if cell["id"] == TASK.id)
        cell["source"], cell["metadata"]["aula_verdict"] = source, verdict
        self.web.put(f"{self.url}/contents/{FILE}", json=model).raise_for_status()


def test_thirty_students_judge_at_once_while_the_teacher_watches(hub):
    folder, process = hub
    watch = as_user(TEACHER, folder / "opt/bin/aula", "watch", "cola", folder / "srv")
    together, waits = threading.Barrier(len(STUDENTS), timeout=900), []

    def sources(name):
        """Every third student stays stuck."""
        last = WRONG if STUDENTS.index(name) % 3 == 0 else RIGHT
        return [f"{source}\n# {name} {number}" for number, source in enumerate([WRONG, WRONG, last], 1)]

    def work(name):
        student = Student(name, password_of(folder, name))
        for failures, source in enumerate(sources(name), 1):
            together.wait()
            start = time.monotonic()
            verdict = student.run(source)
            waits.append(time.monotonic() - start)
            assert verdict["status"] == ("accepted" if source.startswith(RIGHT) else "wrong-answer")
            student.save(source, verdict | {"failures": 0 if source.startswith(RIGHT) else failures})
        return student

    with (folder / "grid").open("wb") as grid, ThreadPoolExecutor(len(STUDENTS)) as pool:
        watching = subprocess.Popen(watch, stdout=grid, cwd="/")
        try:
            students = list(pool.map(work, STUDENTS))
            time.sleep(8)
            assert watching.poll() is None
        finally:
            watching.terminate()
    start = time.monotonic()
    students[0].run(RIGHT)
    alone = time.monotonic() - start
    held = sum(each.memory_full_info().pss for each in (process, *process.children(recursive=True)))
    print(f"\nWait: median {median(waits):.0f} s, at most {max(waits):.0f} s, alone {alone:.1f} s")
    print(f"Memory: {held / 1e9:.1f} GB")

    for name in STUDENTS:
        cells = json.loads((folder / "srv" / name / FILE).read_bytes())["cells"]
        assert sources(name)[-1] in ["".join(cell["source"]) for cell in cells]
    rows = (folder / "grid").read_text(encoding="utf-8").splitlines()[-len(STUDENTS) - 2 : -2]
    assert [row.split()[0] for row in rows[:10]] == STUDENTS[::3]
    assert ["✓" in row for row in rows] == [False] * 10 + [True] * 20
    other = students[0].web.get(f"{HUB}/user/{STUDENTS[1]}/api/contents/{FILE}")
    assert other.status_code == 403
    family = (process, *process.children(recursive=True))
    ports = [each.laddr for member in family for each in member.net_connections() if each.status == "LISTEN"]
    assert {address.ip for address in ports} == {"127.0.0.1"}
    # A server each, and the inlet for what a kernel's own children print. No port gives a kernel's messages.
    assert len(ports) == 2 * len(STUDENTS) + 3


def test_the_teacher_reads_a_students_work_and_no_other_student_does(hub):
    path = hub[0] / "srv" / STUDENTS[0] / FILE
    for name, may_read, may_write in (
        (STUDENTS[0], True, True),
        (TEACHER, True, False),
        (STUDENTS[1], False, False),
    ):
        allowed = [subprocess.run(as_user(name, "test", flag, path)).returncode == 0 for flag in ("-r", "-w")]
        assert allowed == [may_read, may_write]


def test_the_page_saves_a_verdict_on_the_hub(hub):
    folder, name = hub[0], STUDENTS[1]
    with launched() as browser:
        page = browser.new_page(viewport={"width": 1366, "height": 650})
        page.goto(f"{HUB}/user/{name}/lab/tree/{FILE}")
        page.locator("[name=username]").fill(name)
        page.locator("[name=password]").fill(password_of(folder, name))
        page.keyboard.press("Enter")
        third = page.locator(".aula-strip button").nth(2)
        expect(page.locator(".jp-Notebook-ExecutionIndicator[data-status=idle]")).to_be_visible()
        third.click()
        page.locator(".jp-mod-active .cm-line").first.click()
        type_over(page, typed(tasks_of(cola.PROBLEM)[2]))
        with page.expect_response(lambda answer: answer.request.method == "PUT" and FILE in answer.url):
            page.keyboard.press("Shift+Enter")
            expect(third).to_have_class("aula-solved")
        page.wait_for_timeout(3000)
    watch = as_user(TEACHER, folder / "opt/bin/aula", "watch", "cola", folder / "srv" / name, "--json")
    (row,) = json.loads(subprocess.check_output(watch, cwd="/"))
    assert list(row["tasks"].values())[2] == "accepted"


@pytest.mark.parametrize("names", ["root", "Ana María", "ana\nana", STUDENTS[0] + "\n" + TEACHER])
def test_a_list_that_would_take_over_or_mix_accounts_is_refused(tmp_path, names):
    (tmp_path / "list").write_text(names, encoding="utf-8")
    places = {"AULA_PREFIX": str(tmp_path / "opt")}
    done = subprocess.run([SCRIPT, TEACHER, tmp_path / "list"], env=os.environ | places, capture_output=True)
    assert (done.returncode, (tmp_path / "opt").exists()) == (2, False)
