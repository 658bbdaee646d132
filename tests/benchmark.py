"""The docs' figures for speed, memory and reach: `python tests/benchmark.py [PART...]`.

Needs the dev extra, Chromium, a JDK, g++, GNU time and `pip install online-judge-tools`, on Linux.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, median

import nbformat
import psutil
from sortedcontainers import SortedList

from aula import cartes, cola, registry
from aula.core.cases import DATA, NOTEBOOKS
from aula.core.problem import judge_input, spaced
from aula.hints.describing import judged
from aula.hints.explaining import explained
from aula.judge.folder import FolderTask
from aula.judge.languages import LANGUAGES
from aula.lesson.notebook import installed_solution
from aula.registry import PROBLEMS
from helpers import lay_out, saved, tasks_of, typed, zipped
from lessons.cartes import BUBBLE
from system.browser import Notebook, aula_lab, launched, server
from system.classes import read_class, task_of
from system.test_compilers import CARTES

AULA, OJ = (str(Path(sys.executable).with_name(name)) for name in ("aula", "oj"))
MB = 1e6
NO_CAUSE = None, "hints-already", "hints-already-after"

FENWICK_CPP = """
#include <algorithm>
#include <chrono>
#include <cstdio>
#include <vector>
int main() {
    int n; scanf("%d", &n);
    std::vector<long long> t(n);
    for (auto &x : t) scanf("%lld", &x);
    auto start = std::chrono::steady_clock::now();
    auto order = t;
    std::sort(order.begin(), order.end());
    std::vector<int> tree(n + 1), counts(n);
    for (int i = n - 1; i >= 0; i--) {
        int rank = std::lower_bound(order.begin(), order.end(), t[i]) - order.begin();
        for (int k = rank; k; k -= k & -k) counts[i] += tree[k];
        for (int k = rank + 1; k <= n; k += k & -k) tree[k]++;
    }
    double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    long long total = 0;
    for (int c : counts) total += c;
    printf("%f %lld", seconds, total);
}
"""
CARTES_CPP = r"""
#include <iostream>
using namespace std;
int main() {
    int n, a[200], run = 1;
    cin >> n;
    for (int i = 0; i < n; i++) cin >> a[i];
    for (int k = 0; k < n; k++)
        for (int i = 1; i < n; i++) if (a[i - 1] < a[i]) swap(a[i - 1], a[i]);
    for (int i = 1; i < n; i++) if (a[i - 1] - a[i] != 1) run = 0;
    for (int i = 0; i < n; i++) cout << a[i] << " ";
    cout << "\nLa carta més gran és: " << a[0] << "\nLa carta més petita és: " << a[n - 1];
    cout << "\nLa carta del mig és: " << a[n / 2] << "\nEs tracta d'una escala: " << (run ? "SI" : "NO");
}
"""
CARDS = [7, 12, 3, 9, 1, 11, 5, 8, 2, 10, 4, 6, 13]
PLAYER = f"from aula.cartes import taller\ntaller.pas_a_pas({CARDS})"
INTERACT = f"""
import matplotlib.pyplot as plt
from ipywidgets import interact
from aula.cartes import sorts, steps
walk, passes = sorts.walk("bubble", {CARDS}), sorts.passes("bubble", {CARDS})
@interact(step=(0, len(walk.steps) - 1))
def draw(step=0):
    figure = plt.figure(steps.frame("bubble", walk, passes, step).picture.figure)
    for label in figure.findobj(plt.Text):
        label.__class__ = plt.Text  # ordinary matplotlib text, without our cache
    plt.axes((0, 0, 1, 1)).set_axis_off()  # the inline backend shows no figure without axes
    plt.show()
    steps._hand.cache_clear()  # pyplot has closed the figure
"""
# From a press until a new picture is decoded and painted, in milliseconds.
STEP = """async (output, [pause, steps]) => {
    const times = [], picture = () => output.querySelector("img");
    const frame = () => new Promise(requestAnimationFrame);
    const next = output.querySelector(".aula-next"), handle = output.querySelector(".noUi-handle");
    for (let step = 0; step < steps; step++) {
        await new Promise(done => setTimeout(done, pause));
        const before = picture(), start = performance.now();
        if (next) next.click();
        else handle.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowRight"}));
        do await frame(); while (!picture() || picture() === before || !picture().complete);
        times.push(performance.now() - start);
    }
    return times;
}"""


def timed(action, repeat=1):
    """The median time, and the last result."""
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        result = action()
        times.append(time.perf_counter() - start)
    return median(times), result


def with_peak(*command):
    """Exit status, and peak memory in MB."""
    done = subprocess.run(["time", "-f", "%M", *command], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    return done.returncode, int(done.stderr.split()[-1]) * 1024 / MB


def with_fenwick(tickets):
    ranks = {ticket: rank for rank, ticket in enumerate(sorted(set(tickets)))}
    size, counts = len(ranks), []
    tree = [0] * (size + 1)
    for ticket in reversed(tickets):
        k = rank = ranks[ticket]
        count = 0
        while k:
            count += tree[k]
            k &= k - 1
        counts.append(count)
        k = rank + 1
        while k <= size:
            tree[k] += 1
            k += k & -k
    return counts[::-1]


def with_sorted_list(tickets):
    behind, counts = SortedList(), []
    for ticket in reversed(tickets):
        counts.append(behind.bisect_left(ticket))
        behind.add(ticket)
    return counts[::-1]


def counts(folder):
    tickets = Random(1).sample(range(10**6), 10**6)
    ours, expected = timed(lambda: cola.overtaken_counts(tickets), 5)
    print(f"overtaken_counts: {ours:.2f} s")
    for rival in (with_fenwick, with_sorted_list):
        seconds, result = timed(lambda rival=rival: rival(tickets), 3)
        assert result == expected
        print(f"  {rival.__name__}: {seconds:.2f} s, {seconds / ours:.1f}x")
    subprocess.run(
        ["g++", "-O2", "-w", "-xc++", "-", "-o", folder / "f"], input=FENWICK_CPP, text=True, check=True
    )
    seconds, total = subprocess.check_output([folder / "f"], input=judge_input(tickets), text=True).split()
    assert int(total) == sum(expected)
    print(f"  C++ Fenwick tree: {float(seconds):.2f} s, {float(seconds) / ours:.1f}x")


def scaling(folder):
    rng = Random(1)
    for count in (10**5, 10**6):
        (folder / str(count)).write_text(judge_input([rng.randrange(10**18) for _ in range(count)]))
    for name in ("cartes", "cola"):
        (small, _), (large, (status, peak)) = (
            timed(lambda name=name, count=count: with_peak(AULA, "solve", name, folder / str(count)), 3)
            for count in (10**5, 10**6)
        )
        assert status == 0
        print(f"solve {name}: {small:.2f} s, {large:.2f} s, {large / small:.1f}x; {peak:.0f} MB")


def startup(_):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # as installed, with compiled modules

    def seconds(command):
        return timed(lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True))[0]

    for name in registry.PROBLEMS:
        commands = (
            [sys.executable, "-c", "pass"],
            [AULA, "solve", name, min(DATA.glob(f"{name}/sample/*.in"))],
        )
        bare, ours = map(median, zip(*(map(seconds, commands) for _ in range(31)), strict=True))
        print(f"solve {name} on a sample: {ours * 1000:.0f} against {bare * 1000:.0f} ms, {ours / bare:.1f}x")


def refusals(folder):
    inputs = {
        "40 MB": "1 " * 20_000_000,
        "count past the limit": "1000001\n" + "12 " * 10_000_000,
        "10,000,000 values for N = 5": "5\n" + "12," * 10_000_000,
        "one 30 MB number": "1\n" + "9" * 30_000_000,
        "30 MB of titles": "a\n" * 15_000_000,
    }
    for name, text in inputs.items():
        (folder / "big").write_text(text)
        seconds, (status, peak) = timed(
            lambda: with_peak("prlimit", "--as=1000000000", AULA, "solve", "cola", folder / "big")
        )
        assert status == 2
        print(f"refusing {name}: {seconds:.2f} s, {peak:.0f} MB")


def judging(folder):
    """Against `oj test` on the same cases, in turns. It is given the compiler's time, as Aula is."""
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    (folder / "cache" / "online-judge-tools").mkdir(parents=True)
    latest = {"time": int(time.time()), "version": "0.0.0"}  # so that it asks no server for updates
    cache = dict.fromkeys(["online-judge-tools", "online-judge-api-client"], latest)
    (folder / "cache" / "online-judge-tools" / "pypi.json").write_text(json.dumps(cache))
    environment = os.environ | {"XDG_CACHE_HOME": str(folder / "cache")}
    tests = registry.task(cartes.PROBLEM).tests
    files = {f"test/{n}.in": test.input for n, test in enumerate(tests)}
    files |= {f"test/{n}.out": test.answer for n, test in enumerate(tests)}
    programs = {  # the source, how to build it, and how to run it
        "a.py": (BUBBLE, "true", f"{sys.executable} a.py"),
        "Main.java": (
            CARTES.replace("EscalaDeLaMà", "Main"),
            "javac -d . Main.java",
            "java institut.cartes.Main",
        ),
        "a.cpp": (CARTES_CPP, "g++ -O1 a.cpp", "./a.out"),
    }
    for name, (source, build, run) in programs.items():
        lay_out(folder, files | {name: source})
        commands = f"{AULA} check cartes {name}", f"{build} && {OJ} test -j 2 --ignore-spaces -c '{run}'"

        def seconds(command):
            options = {"cwd": folder, "env": environment, "capture_output": True, "check": True}
            return timed(lambda: subprocess.run(command, shell=True, **options))[0]

        ours, theirs = map(median, zip(*(map(seconds, commands) for _ in range(5)), strict=True))
        print(f"{name}, {len(tests)} cases: {ours:.1f} s against {theirs:.1f} s, {theirs / ours:.1f}x")


def hinted(program):
    """The verdict as it first comes, the same when explained, and the seconds between them."""
    given = task_of(program), program["source"], LANGUAGES[program["language"]]
    first = judged(*given)
    seconds, verdict = timed(lambda: explained(*given, first))
    return first, verdict, seconds


def reach(_, which="fresh"):
    """It prints each program's faults beside all that the judge said, so that the sentences can be read."""
    counts, times = defaultdict(Counter), defaultdict(list)
    for program in read_class(which):
        first, verdict, seconds = hinted(program)
        result = "accepted" if verdict.status == "accepted" else "nothing"
        if verdict.lines and program["kind"] == "logic":
            result = "false line" if set(verdict.lines).difference(*program["lines"]) else "true line"
        elif verdict.cause not in NO_CAUSE:
            result = "cause"
        counts[program["kind"], program["group"]][result] += 1
        if program["kind"] == "logic":
            times[program["language"]].append(seconds)
            counts["with the verdict", program["language"]][bool(first.causes)] += 1
        text = PROBLEMS[program["lesson"]].text
        said = [
            [note.plain(text) for note in notes] for notes in (verdict.notes, first.causes, verdict.causes)
        ]
        print(json.dumps([program["id"], result, program.get("faults"), verdict.lines, *said]), flush=True)
    print(*sorted(counts.items()), sep="\n")
    for language, seconds in times.items():
        print(f"hints in {language}: median {median(seconds):.2f} s, at most {max(seconds):.1f} s")


def tuning(folder):
    reach(folder, "tuning")


def five_cases(folder):
    """The whole programs in Python, against a teacher's folder with a solution and five inputs."""
    counts = Counter()
    for name, problem in PROBLEMS.items():
        chosen = Random(1).sample(
            [test for test in registry.task(problem).quick_tests if len(test.values) > 2], 5
        )
        files = {f"{n}.in": test.input for n, test in enumerate(chosen)}
        files["solution.py"] = installed_solution(name).source
        files |= {"problem.toml": f'files = "{name}"'} if problem.uses_files else {}
        task = FolderTask(name, lay_out(folder / name, files), problem.text)
        for program in read_class("fresh"):
            if (program["kind"], program["language"], program["group"]) == ("logic", "python", name):
                given = task, program["source"], LANGUAGES["python"]
                verdict = explained(*given, judged(*given))
                stray = set(verdict.lines).difference(*program["lines"])
                result = "cause" if verdict.cause not in NO_CAUSE else verdict.status
                counts["false line" if stray else "true line" if verdict.lines else result] += 1
                print(program["id"], program["faults"], program["lines"], verdict.lines, verdict.cause)
    print(counts)


def made_up_class(problem, size):
    """Moodle's download and worksheet. Student k of every 30 has solved about k/29 of the core tasks, and
    has a wrong program in each of the next three. No two cells are the same text."""
    rng, tasks = Random(1), [task for task in tasks_of(problem) if task.is_core]
    wrong = defaultdict(list)
    for program in read_class("tuning") + read_class("fresh"):
        if (program["kind"], program["language"]) == ("logic", "python") and program["group"] != "sorts":
            wrong[program["task"]].append(program["source"])
    files, rows = {}, ["Id,Name,Status,Grade,Maximum"]
    for number in range(size):
        solved = round(number % 30 * len(tasks) / 29)
        answers = {task.id: typed(task) for task in tasks[:solved]}
        for task in tasks[solved : solved + 3] if number % 30 else []:
            line = task.starter.partition("\n")[0]
            answers[task.id] = f"{line}\n{rng.choice(wrong[line.split()[1]])}"
        book = saved(problem, {key: f"{each}\n# {number}" for key, each in answers.items()})
        files[f"A{number:03} Z_{number}_assignsubmission_file/{problem.notebook}"] = json.dumps(book)
        rows.append(f"Participant {number},A{number:03} Z,Submitted,,10.00")
    return {"class.zip": zipped(files), "sheet.csv": "\n".join(rows)}


def marking(folder, names=tuple(PROBLEMS), sizes=(30,)):
    for name, size in product(names, sizes):
        lay_out(folder, made_up_class(PROBLEMS[name], size))
        command = AULA, "check", NOTEBOOKS / PROBLEMS[name].notebook, folder / "class.zip"
        options = "--moodle", folder / "sheet.csv", "--feedback", folder / f"{name}-{size}"
        seconds, (_, peak) = timed(lambda command=command, options=options: with_peak(*command, *options))
        print(f"marking {size} notebooks of {name}: {seconds:.0f} s, {peak:.0f} MB", flush=True)


def ten_classes(folder):
    marking(folder, ["cola"], (30, 300))


def steady(folder):
    from aula.cartes.steps import StepView
    from aula.ui.panel import Panel

    panel, rng, readings = Panel(cartes.PROBLEM, [], folder, StepView, CARDS), Random(1), []
    for number in range(1, 501):
        panel.box.value = spaced(rng.sample(range(99), 13))
        panel.view.player.frame(3).html()
        if number % 100 == 0:
            readings.append(round(psutil.Process().memory_info().rss / MB))
    print("MB after each 100 edits and steps:", readings)


def browser(folder):
    cells = [nbformat.v4.new_code_cell(source) for source in (PLAYER, INTERACT)]
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=kernel), folder / "steps.ipynb")
    with server(aula_lab(folder), folder) as url, launched() as chrome:
        notebook = Notebook(chrome, url("steps.ipynb"), (1366, 1600))
        notebook.run_all()
        notebook.output("@interact").locator("img").wait_for()
        for pause, steps in ((500, 20), (0, 150)):  # far past the pages that the player holds ready
            ours, theirs = (
                mean(notebook.output(cell).evaluate(STEP, [pause, steps]))
                for cell in ("pas_a_pas", "@interact")
            )
            print(f"step after {pause} ms: {ours:.0f} ms against {theirs:.0f} ms, {theirs / ours:.1f}x")
        notebook.close()
        for problem in registry.PROBLEMS.values():
            notebook = Notebook(chrome, url(problem.notebook))
            seconds, _ = timed(notebook.run_all)
            kernel = [p for p in psutil.Process().children(True) if "ipykernel_launcher" in p.cmdline()][-1]
            held = [round(each.memory_info().rss / MB) for each in (kernel, kernel.parent())]
            print(f"Run All in {problem.notebook}: {seconds:.0f} s; MB in kernel and server: {held}")
            notebook.close()


if __name__ == "__main__":
    timings = counts, scaling, startup, refusals, judging, marking, ten_classes, steady, browser
    parts = {part.__name__: part for part in (*timings, reach, tuning, five_cases)}
    for part in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[part](Path(scratch))
