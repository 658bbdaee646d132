import shutil

import pytest
from browser import SIZES, Notebook, aula_lab, chromium, server


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    home = tmp_path_factory.mktemp("desk")
    with server(aula_lab(home / "aula", "--student"), home) as url, chromium() as browser:
        yield home / "aula", url, browser


@pytest.fixture
def sit(classroom, request):
    """Opens a renamed copy of a lesson, on a new kernel."""
    folder, url, browser = classroom
    opened = []

    def open_copy(problem, size=SIZES[0]):
        path = folder / f"Marta {request.node.name}.ipynb".replace("[", " ").replace("]", "")
        if not path.exists():
            shutil.copy(folder / problem.notebook, path)
        opened.append(Notebook(browser, url(path.name), size))
        opened[-1].path = path
        return opened[-1]

    yield open_copy
    for notebook in opened:
        assert notebook.failures == []
        if not notebook.page.is_closed():
            notebook.close()
