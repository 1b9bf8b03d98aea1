"""The option `--coq DIR`, which `export` and `audit` share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path

import click

from pacsym.cli.common import Command, write_file
from pacsym.terms import InputError, Place

SECONDS = 120.0


def coq_option(help: str, required: bool = False) -> Callable[[Command], Command]:
    kind = click.Path(file_okay=False, writable=True, path_type=Path)
    return click.option("--coq", "folder", type=kind, metavar="DIR", required=required, help=help)


@dataclass
class Folder:
    path: Path
    # The files by their names in lower case, since some systems do not tell the cases apart.
    # None is for one that this run has given out.
    _files: dict[str, Path | None] = field(default_factory=dict)

    def __post_init__(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            self._files = {file.name.lower(): file for file in self.path.iterdir()}
        except OSError as error:
            raise InputError(
                f"cannot be written: {error.strerror}", Place(str(self.path))
            ) from None

    def save(self, name: str, text: str) -> Path:
        """Under a name that Coq takes, and in the place of no file that says something else."""
        from pacsym.coq.words import module_name

        stem = module_name(name)
        for number in count():
            path = self.path / (f"{stem}_{number}.v" if number else f"{stem}.v")
            if path.name.lower() not in self._files:
                write_file(path, text)
                break
            if self._files[path.name.lower()] == path and _holds(path, text):
                break
        self._files[path.name.lower()] = None
        return path


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_text("utf-8", errors="replace") == text
