import json
import shutil

import pytest
from browser import SIZES, Notebook, aula_lab, launched, server


@pytest.fixture(scope="module")
def classroom(tmp_path_factory):
    home = tmp_path_factory.mktemp("desk")
    with server(aula_lab(home / "aula", "--student"), home) as url, launched() as browser:
        yield home / "aula", url, browser


@pytest.fixture
def sit(classroom, request):
    """Opens a renamed copy of a lesson, on a new kernel. The last test's window is used, if it fits."""
    folder, url, browser = classroom

    def open_copy(problem, size=SIZES[0], stored=None):
        path = folder / f"Marta {request.node.name}.ipynb".replace("[", " ").replace("]", "")
        if stored:
            path.write_text(json.dumps(stored), encoding="utf-8")
        elif not path.exists():
            shutil.copy(folder / problem.notebook, path)
        last = getattr(browser, "notebook", None)
        is_open = last and not last.page.is_closed()
        if is_open and tuple(last.page.viewport_size.values()) == size:
            last.change_to(path.name)
        else:
            if is_open:
                last.close()
            browser.notebook = Notebook(browser, url(path.name), size)
        browser.notebook.path, browser.notebook.failures[:] = path, []
        opened.append(browser.notebook)
        return browser.notebook

    opened = []
    yield open_copy
    assert [failure for notebook in opened for failure in notebook.failures] == []
