"""Keys for cached work. A key covers settings, data and code, so a stale result is never reused."""

import ast
import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).parent


def fingerprint(*parts: object) -> str:
    """Hash JSON values, and the content of each `Path`, file or folder."""
    digest = hashlib.sha256()
    for part in parts:
        if isinstance(part, Path):
            for path in sorted(filter(Path.is_file, part.rglob("*"))) if part.is_dir() else [part]:
                with path.open("rb") as file:
                    digest.update(hashlib.file_digest(file, "sha256").digest())
        else:
            digest.update(json.dumps(part, sort_keys=True).encode())
    return digest.hexdigest()[:16]


@cache
def code_of(module: str) -> str:
    """Hash a module and all that it imports from this package, ignoring comments and layout."""
    return fingerprint([ast.dump(_parse(path)) for path in sorted(source_files([module]))])


def source_files(modules: Iterable[str]) -> set[Path]:
    """The files of this package that importing `modules` can reach."""
    found: set[Path] = set()
    waiting = list(modules)
    while waiting:
        package, *parts = waiting.pop().split(".")
        path = PACKAGE.joinpath(*parts).with_suffix(".py")
        if package == PACKAGE.name and path.is_file() and path not in found:
            found.add(path)
            waiting += imports(_parse(path))
    return found


def imports(tree: ast.AST) -> list[str]:
    """Every dotted name that the code imports, inside functions too."""
    names = []
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom) and node.module:
            names += [node.module, *(f"{node.module}.{alias.name}" for alias in node.names)]
    return names


@cache
def _parse(path: Path) -> ast.AST:
    return ast.parse(path.read_bytes())
