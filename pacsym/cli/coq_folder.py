"""The option `--coq DIR`, which `export` and `audit` share."""

from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

import click

from pacsym.cli.common import write_file
from pacsym.terms import InputError, Place

SECONDS = 120.0


def coq_option(help: str, required: bool = False) -> Any:
    kind = click.Path(file_okay=False, writable=True, path_type=Path)
    return click.option("--coq", "folder", type=kind, metavar="DIR", required=required, help=help)


@dataclass
class Folder:
    path: Path
    # In lower case, since some file systems do not tell the cases apart.
    _taken: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        try:
            self.path.mkdir(parents=True, exist_ok=True)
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
            if path.name.lower() in self._taken:
                continue
            if not (path.exists() or path.is_symlink()):
                write_file(path, text)
                break
            if path.is_file() and path.read_bytes().replace(b"\r\n", b"\n") == text.encode():
                break
        self._taken.add(path.name.lower())
        return path
