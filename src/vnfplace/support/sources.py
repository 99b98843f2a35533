"""Find the source that a module depends on, so that caches and results can follow its edits."""

import ast
import hashlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path

PACKAGE_ROOT = Path(__file__).parents[2]
SPEAKERS = {"print", "within", "InputError", "Violation"}  # their text is for people


def source_files(*modules: str) -> dict[str, Path]:
    """The modules and all that they import from this package, transitively."""
    found: dict[str, Path] = {}
    pending = list(modules)
    while pending:
        module = pending.pop()
        if module not in found and (path := locate(module)):
            found[module] = path
            pending.extend(_own_imports(module, path, path.read_bytes()))
    return dict(sorted(found.items()))


@cache
def _own_imports(module: str, path: Path, _source: bytes) -> list[str]:
    """Kept while the source stays the same: each module of kernels asks again as it loads."""
    return list(filter(locate, dict.fromkeys(imported_by(module, path))))


def locate(module: str, roots: tuple[Path, ...] = ()) -> Path | None:
    parts = module.split(".")
    for root in (PACKAGE_ROOT,) if parts[0] == "vnfplace" else roots:
        base = root.joinpath(*parts)
        for path in (base.with_suffix(".py"), base / "__init__.py"):
            if path.is_file():
                return path
    return None


def imported_by(module: str, path: Path) -> Iterator[str]:
    parents = module.split(".") if path.name == "__init__.py" else module.split(".")[:-1]
    for node in _import_statements(path.read_bytes()):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
            continue
        anchor = parents[: len(parents) + 1 - node.level] if node.level else []
        origin = ".".join([*anchor, *filter(None, [node.module])])
        for alias in node.names:
            submodule = f"{origin}.{alias.name}"
            # `from vnfplace.core import model` takes nothing from the package's own file.
            is_ours = origin.startswith("vnfplace") and locate(submodule)
            yield from [submodule] if is_ours else [origin, submodule]


@cache
def _import_statements(source: bytes) -> list[ast.Import | ast.ImportFrom]:
    found = []
    # Statements only: walking the expressions too would slow every start-up.
    pending: list[ast.AST] = [ast.parse(source)]
    for node in pending:
        if isinstance(node, ast.Import | ast.ImportFrom):
            found.append(node)
        for block in ("body", "orelse", "handlers", "finalbody", "cases"):
            pending.extend(getattr(node, block, ()))
    return found


@cache
def syntax_hash(source: bytes) -> str:
    """A digest that ignores comments, docstrings, layout and the wording of messages."""
    tree = ast.parse(source)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef):
            node.body = node.body[ast.get_docstring(node, clean=False) is not None :]
        elif isinstance(node, ast.Raise) and isinstance(node.exc, ast.Call):
            node.exc.args = list(map(_without_text, node.exc.args))
        elif isinstance(node, ast.Call) and _speaks(node):
            node.args = list(map(_without_text, node.args))
    return hashlib.sha256(ast.dump(tree).encode()).hexdigest()[:16]


def _speaks(call: ast.Call) -> bool:
    """What is printed to a file may be another program's input."""
    files = {ast.unparse(keyword.value) for keyword in call.keywords if keyword.arg == "file"}
    return getattr(call.func, "id", None) in SPEAKERS and files <= {"sys.stderr", "sys.stdout"}


def _without_text(value: ast.expr) -> ast.expr:
    if isinstance(value, ast.BinOp):
        return ast.BinOp(_without_text(value.left), value.op, _without_text(value.right))
    is_text = isinstance(value, ast.Constant) and isinstance(value.value, str)
    return ast.Constant("") if is_text or isinstance(value, ast.JoinedStr) else value
