"""Build edited copies of a program, for judge/batch.py to run."""

import re
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from tempfile import mkdtemp

from aula.hints.edits.code import Code
from aula.hints.edits.edit import Edit, Slip
from aula.hints.edits.switches import FUEL, SWITCH, blamed, host_of, with_fuel, with_switches
from aula.judge.harness import OUT_OF_FUEL
from aula.judge.languages.compiled import Compiled
from aula.judge.languages.language import Variant
from aula.judge.languages.python import IN_BATCH

Edits = tuple[Edit, ...]

TURNS = 20_000  # of all its loops, after which an edited program is taken to be endless
SUPPORT = {
    "cpp": f"""#include <cstdio>
#include <cstdlib>
static bool {SWITCH}(int k) {{
    static int a = -1, b = -1, read = sscanf(getenv("AULA_ON"), "%d %d", &a, &b);
    return k == a || k == b;
}}
static bool {FUEL}() {{
    static int fuel = {TURNS};
    if (--fuel < 0) _Exit({OUT_OF_FUEL});
    return false;
}}
""",
    "java": f"""package aulaswitch;
public class S {{
    static int fuel = {TURNS};
    public static final java.util.BitSet ON = new java.util.BitSet();
    static {{
        for (String k : System.getProperty("aula.on").split(" "))
            if (!k.isEmpty()) ON.set(Integer.parseInt(k));
    }}
    public static boolean fuel() {{ if (--fuel < 0) throw new Error("aula-fuel"); return false; }}
    public static void exit(int status) {{ throw new Error("aula-exit"); }}
}}
""",
}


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
    while wanted:
        numbers = {edit: n for n, edit in enumerate(dict.fromkeys(chain.from_iterable(wanted)))}
        source = with_fuel(Code(with_switches(code, dict(enumerate(numbers))), language))
        if code.is_java:
            source = source.replace(SWITCH, "aulaswitch.S.ON.get").replace(FUEL, "aulaswitch.S.fuel")
            source = re.sub(r"\bSystem\.exit\b", "aulaswitch.S.exit", source)
        place = Path(mkdtemp(dir=folder))
        said, built = language.compile(language.compiler(), source, place, SUPPORT[language.name])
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
