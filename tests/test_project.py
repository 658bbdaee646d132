import ast
import re

from aula.core.cases import HOME
from aula.registry import PROBLEMS

LAYERS = ["core", "judge", "ui", "classroom", "problem", "registry", "magic", "kernel", "cli"]


def test_imports_go_one_way():
    def layer(part):
        return LAYERS.index("problem" if part in PROBLEMS else part)

    package = HOME / "lib" / "aula"
    for path in package.glob("*/**/*.py"):
        own = path.relative_to(package).parts[0]
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                start = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for top, other, *_ in (f"{start}{alias.name}.".split(".") for alias in node.names):
                    assert top != "aula" or other == own or layer(other) < layer(own), (path, other)


def test_ci_runs_the_readmes_test_command():
    readme = (HOME / "README.md").read_text(encoding="utf-8")
    command = re.search(r"^python3 .*pytest --nbval$", readme, re.MULTILINE)[0]
    assert command in (HOME / ".ci" / "run").read_text(encoding="utf-8")


def test_links_in_the_docs_lead_somewhere():
    for page in [HOME / "README.md", *HOME.glob("docs/*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8")):
            assert (page.parent / target).exists(), (page, target)
