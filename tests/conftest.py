import pytest

from aula.registry import PROBLEMS


@pytest.fixture(params=PROBLEMS)
def problem(request):
    return PROBLEMS[request.param]


@pytest.fixture(autouse=True)
def no_callback_failed(caplog):
    """A widget shows a failed callback on the page and carries on; a test must not."""
    yield
    assert [record.exc_info for record in caplog.get_records("call") if record.name == "aula"] == []
