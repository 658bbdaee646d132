"""What a problem's folder says of itself: our `problem.toml`, and Kattis's `problem.yaml`."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from aula.core import reader
from aula.core.errors import InputError
from aula.core.text import Note, Text
from aula.judge.pairs import read_text

SETTINGS, KATTIS = "problem.toml", "problem.yaml"
MIN_SECONDS, MAX_SECONDS = 0.5, 600  # below the first, starting Java would fail a right program


@dataclass(frozen=True)
class Settings:
    files: str | None = None  # programs read NAME.in and write NAME.out
    tolerance: float | None = None
    seconds: float | None = None


def read_settings(folder: Path, text: Text) -> Settings:
    path = folder / SETTINGS

    def refusal(key: str) -> InputError:
        return InputError(text(key, name=reader.file_name(path), least=MIN_SECONDS, most=MAX_SECONDS))

    try:
        settings = Settings(**tomllib.loads(read_text(path, text))) if path.exists() else Settings()
    except (tomllib.TOMLDecodeError, TypeError):  # the second, for a key that is no setting
        raise refusal("settings.unknown") from None
    files, tolerance, seconds = settings.files, settings.tolerance, settings.seconds
    if files is not None and not (isinstance(files, str) and re.fullmatch(r"[\w-]+", files)):
        raise refusal("settings.files")
    if tolerance is not None and not (type(tolerance) in (int, float) and 0 <= tolerance < 1):
        raise refusal("settings.tolerance")
    if seconds is not None and not (type(seconds) in (int, float) and MIN_SECONDS <= seconds <= MAX_SECONDS):
        raise refusal("settings.seconds")
    return settings


def kattis_notices(folder: Path, settings: Settings, text: Text) -> list[Note]:
    """On what the package asks for and we do not do. Raises InputError if it cannot be judged at all."""
    package = _package(folder / KATTIS)
    validation = str(package.get("validation"))
    if "interactive" in f"{validation} {package.get('type')}":
        raise InputError(text("folder.interactive", name=reader.file_name(folder / KATTIS)))
    has_own = "custom" in validation or any(folder.glob("output_validator*"))
    has_flags = package.get("validator_flags") and settings.tolerance is None
    return [Note("folder.validator")] if has_own or has_flags else []


def _package(path: Path) -> dict[str, Any]:
    """Nothing, if the file is missing or damaged: the cases do without it."""
    if not path.is_file():
        return {}
    import yaml

    try:
        package = yaml.load(reader.to_text(path.read_bytes()), yaml.BaseLoader)  # all values stay text
    except (OSError, yaml.YAMLError):
        return {}
    return package if isinstance(package, dict) else {}
