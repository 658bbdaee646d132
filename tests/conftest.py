import pytest

from aula.core.cases import load_cases
from aula.registry import PROBLEMS
from aula.ui.panel import Panel


@pytest.fixture(params=PROBLEMS)
def problem(request):
    return PROBLEMS[request.param]


@pytest.fixture
def open_panel(tmp_path):
    return lambda problem, view, values=(3, 1, 4): Panel(problem, load_cases(problem), tmp_path, view, values)


@pytest.fixture(autouse=True)
def no_callback_failed(caplog):
    """A widget shows a failed callback on the page and carries on; a test must not."""
    yield
    assert [record.exc_info for record in caplog.get_records("call") if record.name == "aula"] == []
