"""Run one command within limits. This guards against accidents; it is no sandbox.

The limits are watched with psutil, which works on every system. Where the system has hard caps
they are set too, above the watched limits, to catch what grows between two looks.
"""

import math
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import IO

import psutil

from aula.judge.verdict import Ending, Status

MB = 1024 * 1024
MARK = "AULA_RUN"  # inherited by every process that the command starts, even one it abandons
# A verdict must not depend on whose computer gives it, or on the order that a set happens to take.
PERSONAL = ("PYTHON", "LANG", "LC_", "TERM", "JAVA_TOOL_OPTIONS", "_JAVA_OPTIONS", "JDK_JAVA")
SAME_EVERYWHERE = {"LC_ALL": "C.UTF-8", "PYTHONHASHSEED": "0"}
LOOK_EVERY = 0.025
WORKERS = min(4, os.cpu_count() or 1)
WORKING = 0.03  # the share of a processor below which a program is waiting, however busy the computer
STOP = threading.Event()  # ends every run, in whichever thread

if sys.platform == "win32":
    import msvcrt

    # Children inherit this. Without it, each crash opens a dialog and waits for a click.
    msvcrt.SetErrorMode(msvcrt.SEM_FAILCRITICALERRORS | msvcrt.SEM_NOGPFAULTERRORBOX)


@dataclass(frozen=True)
class Limits:
    seconds: float = 3  # of processor time, so that a busy server fails nobody
    memory: int = 128 * MB
    output: int = 1 * MB
    address_space: int | None = 1024 * MB

    @property
    def wall_seconds(self) -> int:
        """How long a program may wait, doing next to nothing."""
        return 3 * math.ceil(self.seconds)


@contextmanager
def stoppable() -> Iterator[None]:
    """Inside, Ctrl+C and its like only set STOP. Runs then raise KeyboardInterrupt at a point from
    which they leave no process or folder behind."""
    names = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    heeded = [number for number in numbers if signal.getsignal(number) != signal.SIG_IGN]
    before = {number: signal.signal(number, lambda *_: STOP.set()) for number in heeded}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
        STOP.clear()


@contextmanager
def workers() -> Iterator[ThreadPoolExecutor]:
    """Threads for runs. The ■ button reaches only the main thread, so it is passed on to them."""
    pool, was_stopped = ThreadPoolExecutor(WORKERS), True
    try:
        yield pool
    except KeyboardInterrupt:
        was_stopped = STOP.is_set()
        STOP.set()
        raise
    finally:
        pool.shutdown(cancel_futures=True)
        if not was_stopped:
            STOP.clear()


@contextmanager
def scratch() -> Iterator[Path]:
    with TemporaryDirectory(prefix="aula-", ignore_cleanup_errors=True) as folder:
        yield Path(folder)


def execute(command: Sequence[str], folder: Path, stdin: bytes, limits: Limits) -> Ending:
    """Run `command` in `folder`, and leave nothing running."""
    if STOP.is_set():
        raise KeyboardInterrupt
    environment = {name: value for name, value in os.environ.items() if not name.startswith(PERSONAL)}
    environment |= SAME_EVERYWHERE | {MARK: ascii(str(folder))}
    command = _capped(command, limits)
    older = set(psutil.pids())
    with TemporaryFile(buffering=0) as fin, TemporaryFile() as fout, TemporaryFile() as ferr:
        fin.write(stdin)
        fin.seek(0)
        child = subprocess.Popen(command, cwd=folder, env=environment, stdin=fin, stdout=fout, stderr=ferr)
        family: set[psutil.Process] = set()
        try:
            exceeded, stalled = _watch(child, family, partial(_written, folder, fout, ferr), limits)
        finally:
            child.kill()
            _kill_family(family, older | {child.pid}, environment[MARK])
            child.wait()
        if _written(folder, fout, ferr) > limits.output + len(stdin):
            exceeded = Status.OUTPUT_LIMIT
        fout.seek(0)
        ferr.seek(0)
        out, err = fout.read(limits.output), ferr.read(limits.output)
        return Ending(exceeded, child.returncode, out, err, fin.tell() > 0, stalled)


def head(path: Path, limits: Limits) -> bytes:
    """As much of a file as a program may write; nothing, if it left no such file."""
    if not path.is_file():
        return b""
    with path.open("rb") as file:
        return file.read(limits.output)


def _watch(
    child: subprocess.Popen[bytes], family: set[psutil.Process], written: Callable[[], int], limits: Limits
) -> tuple[Status | None, bool]:
    """Wait for the child to end. If it passes a limit first, return which, and whether it had stalled."""
    since = looked = time.monotonic()
    used = 0.0  # processor seconds, when it was last seen working
    try:
        root = psutil.Process(child.pid)
    except psutil.NoSuchProcess:
        return None, False
    while child.poll() is None:
        if STOP.is_set():
            raise KeyboardInterrupt
        time.sleep(0.002)
        if time.monotonic() - looked < LOOK_EVERY:
            continue
        looked = time.monotonic()
        seconds = memory = 0.0
        with suppress(psutil.Error):
            family.update(root.children(recursive=True))
        for process in (root, *family):
            with suppress(psutil.Error):
                seconds += sum(process.cpu_times()[:2])
                memory += process.memory_info().rss
        if written() > 2 * limits.output:
            return Status.OUTPUT_LIMIT, False
        if memory > limits.memory:
            return Status.MEMORY_LIMIT, False
        if seconds - used > WORKING * limits.wall_seconds:
            since, used = looked, seconds
        if seconds > limits.seconds or looked - since > limits.wall_seconds:
            return Status.TIME_LIMIT, seconds <= limits.seconds
    return None, False


def _capped(command: Sequence[str], limits: Limits) -> Sequence[str]:
    """Through a shell, so that the caps hold from the program's first instruction."""
    if not psutil.LINUX:
        return command
    caps = {
        "v": limits.address_space and limits.address_space // 1024,
        "f": 8 * limits.output // 512,
        "t": limits.wall_seconds,  # ends the program even if the kernel dies first
        "c": 0,
    }
    script = "".join(f"ulimit -{name} {cap} 2>&-; " for name, cap in caps.items() if cap is not None)
    return ["/bin/sh", "-c", script + 'exec "$@"', "sh", *command]


def _written(folder: Path, *streams: IO[bytes]) -> int:
    total = sum(os.fstat(stream.fileno()).st_size for stream in streams)
    for parent, _, names in os.walk(folder):
        for name in names:
            with suppress(OSError):  # the program may delete files while we look
                total += Path(parent, name).lstat().st_size
    return total


def _kill_family(family: set[psutil.Process], checked: set[int], mark: str) -> None:
    """Kill these processes, and any new one that carries the run's mark, until there are no more."""
    while True:
        for pid in set(psutil.pids()) - checked:
            checked.add(pid)
            with suppress(psutil.Error, OSError, SystemError):  # macOS raises the last for others' processes
                process = psutil.Process(pid)
                if process.environ().get(MARK) == mark:
                    family.add(process)
        if not family:
            return
        while family:
            with suppress(psutil.Error):
                family.pop().kill()
