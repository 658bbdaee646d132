import os
import sys
import time
from types import SimpleNamespace

import pytest

from aula.core.cases import load_cases
from aula.judge import process
from aula.marking import attempt
from aula.registry import PROBLEMS

# Dozens of tests start a Python of their own, and each would compile all of Aula again.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)


@pytest.fixture(params=PROBLEMS)
def problem(request):
    return PROBLEMS[request.param]


@pytest.fixture
def open_panel(tmp_path):
    from aula.ui.panel import Panel

    return lambda problem, view, values=(3, 1, 4): Panel(problem, load_cases(problem), tmp_path, view, values)


@pytest.fixture
def no_search(monkeypatch):
    """For a test of `aula check` that wants only verdicts."""
    monkeypatch.setattr(attempt, "explained", lambda task, source, language, verdict, last_line: verdict)


@pytest.fixture
def fast_clock(monkeypatch):
    """The judge's clock runs five times as fast as the program's, as with ten programs on two cores."""
    clock = SimpleNamespace(sleep=time.sleep, monotonic=lambda: 5 * time.monotonic())
    monkeypatch.setattr(process, "time", clock)


@pytest.fixture(autouse=True)
def nothing_failed_quietly(caplog):
    """A widget's callback and a hint may fail, and the lesson carries on. A test must not."""
    yield
    assert [record.exc_info for record in caplog.get_records("call") if record.name.startswith("aula")] == []


@pytest.fixture(autouse=True)
def widgets_are_closed():
    """ipywidgets keeps every open widget. In a notebook, running a cell again closes its old ones."""
    yield
    if widgets := sys.modules.get("ipywidgets"):
        widgets.Widget.close_all()
