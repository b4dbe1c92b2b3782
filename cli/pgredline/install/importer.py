"""Runs inside the server, as part of the loader: imports modules from sources held in memory."""

import linecache
import marshal
import sys
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import MAGIC_NUMBER
from types import CodeType, ModuleType


class SourceImporter:
    # It does not inherit from importlib.abc, which takes a new backend 20 ms to import.

    def __init__(self, package: str, sources: dict[str, str], listing: str) -> None:
        self.sources = {f"{package}/{path}": source for path, source in sources.items()}
        # Bytecode fits only the sources and the Python that it came from.
        self.header = f"# {package} {MAGIC_NUMBER.hex()} {sys.flags.optimize}\n"
        lines = listing.splitlines()[1:-1] if listing.startswith(self.header) else []
        self.bytecode = dict(line[2:].split(" ") for line in lines)

    def listing(self) -> str:
        """Every module's bytecode, as the comments of a function that does nothing."""
        modules = "".join(
            f"# {origin} {b2a_base64(marshal.dumps(self._compiled(origin))).decode()}"
            for origin in self.sources
        )
        return f"{self.header}{modules}pass"

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        stem = name.replace(".", "/")
        for origin, is_package in ((f"{stem}/__init__.py", True), (f"{stem}.py", False)):
            if origin in self.sources:
                return ModuleSpec(name, self, origin=origin, is_package=is_package)  # type: ignore[arg-type]
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        """Asks for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        assert module.__spec__ and module.__spec__.origin
        origin = module.__spec__.origin
        source, bytecode = self.sources[origin], self.bytecode.pop(origin, None)
        # Lets tracebacks quote the source.
        linecache.cache[origin] = (len(source), None, source.splitlines(keepends=True), origin)
        code = marshal.loads(a2b_base64(bytecode)) if bytecode else self._compiled(origin)
        exec(code, module.__dict__)

    def _compiled(self, origin: str) -> CodeType:
        return compile(self.sources[origin], origin, "exec")


def mount(package: str, sources: dict[str, str], listing: str) -> Callable[[str], ModuleType]:
    """Makes `sources`, keyed by relative path, importable as `package`."""
    sys.meta_path.insert(0, SourceImporter(package, sources, listing))

    @cache
    def engine(name: str) -> ModuleType:
        return import_module(f"{package}.{name}")

    return engine
