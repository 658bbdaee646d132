import ast
import re
import sys
import tomllib

from aula.core.cases import HOME
from aula.registry import PROBLEMS

LAYERS = [
    "core",
    "judge",
    "hints",
    "ui",
    "lesson",
    "marking",
    "problem",
    "registry",
    "mirrors",
    "assignments",
    "checking",
    "magic",
    "server",
    "kernel",
    "cli",
]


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


def test_every_imported_package_is_declared():
    def imported(folder):
        trees = [ast.parse(path.read_bytes()) for path in folder.rglob("*.py") if "slips" not in path.parts]
        nodes = [node for tree in trees for node in ast.walk(tree)]
        names = [alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names]
        names += [node.module for node in nodes if isinstance(node, ast.ImportFrom)]
        own = {"aula", *sys.stdlib_module_names, *(path.stem for path in folder.rglob("*"))}
        return {
            {"PIL": "pillow", "yaml": "pyyaml", "websocket": "websocket_client"}.get(top, top).lower()
            for top in {name.split(".")[0] for name in names} - own
        }

    def declared(lines):
        return {re.split("[=<>]", line)[0].replace("-", "_") for line in lines}

    project = tomllib.loads((HOME / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    needed, pinned = (
        declared(project["dependencies"]),
        declared((HOME / "requirements.txt").read_text().split()),
    )
    assert imported(HOME / "lib" / "aula") - needed == set()
    assert (
        imported(HOME / "tests") - needed - pinned - declared(project["optional-dependencies"]["dev"])
        == set()
    )
