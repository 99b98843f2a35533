"""Compile functions with numba, behind a disk cache that cannot go stale.

numba's own cache misses edits to a callee in another module. Here each module's cache folder is
named after the source of everything that the module imports. It is disposable: a damaged entry is
compiled again, and without a folder to write to, everything is.
"""

import hashlib
import sys
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import cache, cached_property, update_wrapper
from operator import attrgetter
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from filelock import FileLock, Timeout
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock
from numba.core.errors import NumbaError
from numba.extending import typeof_impl
from platformdirs import user_cache_path

from vnfplace.support.sources import source_files

Function = TypeVar("Function", bound=Callable[..., Any])

QUIET_SECONDS = 2.0  # of waiting for another process, which may be only loading
_CACHE_ROOT = Path(numba.config.CACHE_DIR or user_cache_path("vnfplace")).absolute()
_CONFIG_LOCK = threading.Lock()


def kernel(function: Function) -> Function:
    """Compile on first use."""
    return _compile(function)


def inner(function: Function) -> Function:
    """Compile an inner loop. It may not allocate or return arrays, and so counts no references."""
    return _compile(function, _nrt=False)


def inlined(function: Function) -> Function:
    """As `inner`, for a step of a hot loop: a call copies every field of the tuples it takes."""
    return _compile(function, _nrt=False, forceinline=True)


def vectorised(function: Function) -> Function:
    """As `inner`, for arithmetic whose sums the compiler may reorder."""
    return _compile(function, _nrt=False, fastmath={"reassoc", "contract", "nsz"})


def _compile(function: Function, **options: Any) -> Function:
    if numba.config.DISABLE_JIT:
        return function
    options = {"error_model": "numpy", "_nrt": True, "forceinline": False, **options}
    return cast(Function, update_wrapper(_Dispatchers(function, options), function))


class _Dispatchers:
    """Compiled apart for Python and for kernels, which need no code to unpack Python's objects.

    For a small function of large tuples, that code takes the longest to compile.
    """

    def __init__(self, function: Callable, options: dict[str, Any]) -> None:
        self.function, self.options = function, {**options, "no_cfunc_wrapper": True}
        self.folder = _cache_folder(function.__module__)  # now, before the source can change

    __call__ = property(attrgetter("for_python"))  # a method would slow every call

    @cached_property
    def for_python(self) -> Any:
        return _dispatcher(self.function, self.folder, "for-python", self.options)

    @cached_property
    def for_kernels(self) -> Any:
        options = {**self.options, "no_cpython_wrapper": True}
        return _dispatcher(self.function, self.folder, "for-kernels", options)


@typeof_impl.register(_Dispatchers)
def _type_in_kernels(dispatchers: _Dispatchers, _: Any) -> Any:
    return numba.typeof(dispatchers.for_kernels)


def _dispatcher(function: Callable, folder: Path, callers: str, options: dict[str, Any]) -> Any:
    dispatcher = _cached(function, folder / callers, options)
    is_cached = dispatcher is not None
    dispatcher = dispatcher or numba.njit(**options)(function)
    load_or_compile = dispatcher.compile
    notice = _Notice(None if is_cached else folder.parent)

    def compile_once(signature: Any) -> Any:
        # numba would compile a callee again for each constant that it is given.
        signature = tuple(map(numba.types.unliteral, signature))
        # numba's lock always comes first: a callee is compiled under it, and then takes its own.
        with global_compiler_lock, event.install_listener("numba:compile", notice):
            if not is_cached:
                return load_or_compile(signature)
            with _turn(folder):
                try:
                    return load_or_compile(signature)
                except NumbaError:
                    raise
                except Exception:  # a damaged entry fails in many ways, and a full disk in one more
                    for entry in folder.glob(f"{callers}/*/*.{function.__name__}-*"):
                        with suppress(OSError):
                            entry.unlink()
                    with suppress(OSError):  # it is compiled by then, if not saved
                        load_or_compile(signature)
                    return load_or_compile(signature)

    dispatcher.compile = compile_once
    return dispatcher


def _cached(function: Callable, folder: Path, options: dict[str, Any]) -> Any:
    """None if the folder cannot be written. numba would then choose one that goes stale."""
    with _CONFIG_LOCK, suppress(RuntimeError):
        shared_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
        try:
            dispatcher = numba.njit(cache=True, **options)(function)
        finally:
            numba.config.CACHE_DIR = shared_folder
        if Path(dispatcher.stats.cache_path).is_relative_to(folder):
            return dispatcher
    return None


@cache
def _cache_folder(module: str) -> Path:
    digest = hashlib.sha256(f"{numba.__version__} {numba.config.BOUNDSCHECK}".encode())
    for path in source_files(module).values():
        digest.update(path.read_bytes())
    return _CACHE_ROOT / f"{module}-{digest.hexdigest()[:16]}"


@cache
def _lock(folder: Path) -> FileLock:
    return FileLock(folder / "lock")


def _turn(folder: Path) -> AbstractContextManager:
    """Parallel jobs wait for the first to compile, and never write one cache entry together."""
    try:
        return _lock(folder).acquire(QUIET_SECONDS)
    except Timeout:
        _Notice().on_start(None)
        return _lock(folder).acquire()
    except OSError:  # as on a file system without locks; numba replaces its files whole
        return nullcontext()


class _Notice(event.Listener):
    shown = False

    def __init__(self, unwritable: Path | None = None) -> None:
        self.unwritable = unwritable

    def on_start(self, _: event.Event | None) -> None:
        if _Notice.shown:
            return
        _Notice.shown = True
        if self.unwritable is None:
            print("vnfplace: compiling for this machine; later runs reuse it", file=sys.stderr)
        else:
            print(
                f"vnfplace: compiling for this run only, as {self.unwritable} cannot be written; "
                "NUMBA_CACHE_DIR names another folder",
                file=sys.stderr,
            )

    def on_end(self, _: event.Event) -> None:
        pass
