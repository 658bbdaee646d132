"""Build edited copies of a program, for judge/batch.py to run."""

import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from tempfile import mkdtemp

from aula.hints.edits.code import Code
from aula.hints.edits.edit import Edit, Slip
from aula.hints.edits.switches import FUEL, SWITCH, blamed, host_of, with_fuel, with_switches
from aula.judge.languages.compiled import Compiled
from aula.judge.languages.language import Variant
from aula.judge.languages.python import IN_BATCH

Edits = tuple[Edit, ...]

SUPPORT = {"cpp": "switch.h", "java": "Switch.java"}  # in edits/: they give SWITCH and FUEL their meaning
IN_JAVA = "aulaswitch.Switch"


def build_variants(code: Code, wanted: Sequence[Edits], folder: Path) -> dict[Edits, Variant]:
    """Those of the edited programs that can be built."""
    if not isinstance(code.language, Compiled):
        sources = {
            edits: code.edited(change for edit in edits for change in edit.changes) for edits in wanted
        }
        return {edits: Variant(IN_BATCH, source) for edits, source in sources.items() if source}
    groups: dict[Edits, list[Edits]] = {}  # by the edits that no switch can hold
    for edits in wanted:
        fixed = tuple(each for each in edits if not all(host_of(code, change) for change in each.changes))
        groups.setdefault(fixed, []).append(edits)
    variants: dict[Edits, Variant] = {}
    for fixed, group in groups.items():
        if all(each.slip == Slip.LOCAL for each in fixed):  # only these are worth a build each
            variants |= _together(code.language, code, group, folder)
    return variants


def _together(language: Compiled, code: Code, wanted: list[Edits], folder: Path) -> dict[Edits, Variant]:
    """In one build, each edit behind a switch. It is repeated without the edits that do not compile."""
    support = (Path(__file__).parent / "edits" / SUPPORT[language.name]).read_text(encoding="utf-8")
    while wanted:
        numbers = {edit: n for n, edit in enumerate(dict.fromkeys(chain.from_iterable(wanted)))}
        source = with_fuel(Code(with_switches(code, dict(enumerate(numbers))), language))
        if code.is_java:
            source = source.replace(SWITCH, f"{IN_JAVA}.ON.get").replace(FUEL, f"{IN_JAVA}.fuel")
            source = re.sub(r"\bSystem\.exit\b", f"{IN_JAVA}.exit", source)
        said, built = language.compile(language.compiler(), source, Path(mkdtemp(dir=folder)), support)
        if not said:
            return {
                edits: Variant(built.in_batch.command, " ".join(str(numbers[each]) for each in edits))
                for edits in wanted
            }
        if "too large" in said and (half := len(wanted) // 2):  # Java's limit for one method
            first, second = wanted[:half], wanted[half:]
            return _together(language, code, first, folder) | _together(language, code, second, folder)
        broken = blamed(source, set(map(int, re.findall(r"\.(?:java|cpp):(\d+):", said))))
        if not broken:
            break
        wanted = [edits for edits in wanted if not any(numbers[each] in broken for each in edits)]
    return {}
