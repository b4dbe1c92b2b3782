"""Runs inside the server, as part of the loader: imports modules from the catalog's text."""

import marshal
import sys
from binascii import a2b_base64, b2a_base64
from collections.abc import Callable
from functools import cache, cached_property
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.util import MAGIC_NUMBER
from types import CodeType, ModuleType


class CatalogImporter:
    """`text_of` gives a function's body. A module is named by its path within the engine."""

    # It does not inherit from importlib.abc, which takes a new backend 20 ms to import.

    def __init__(self, package: str, text_of: Callable[[str], str]) -> None:
        self.package, self.text_of = package, text_of
        # Bytecode fits only the sources and the Python that it came from.
        self.header = f"# {package} {MAGIC_NUMBER.hex()} {sys.flags.optimize}\n"
        listing = text_of("engine_bytecode")
        lines = listing.split("\n")[1:-1] if listing.startswith(self.header) else []
        self.bytecode = dict(line[2:].split(" ") for line in lines)
        self.paths = set(self.bytecode or self.sources)

    @cached_property
    def sources(self) -> dict[str, str]:
        """Read only to compile them, or for a traceback."""
        sources: dict[str, dict[str, str]] = eval(self.text_of("engine_sources"))
        return sources[self.package]

    def listing(self) -> str:
        """Every module's bytecode, as the comments of a function that does nothing."""
        modules = "".join(
            f"# {path} {b2a_base64(marshal.dumps(self._compiled(path))).decode()}"
            for path in self.sources
        )
        return f"{self.header}{modules}pass"

    def find_spec(self, name: str, path: object, target: object = None) -> ModuleSpec | None:
        if not (found := self._path(name)):
            return None
        return ModuleSpec(name, self, origin=found, is_package=found.endswith("__init__.py"))  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Asks for an ordinary module."""

    def exec_module(self, module: ModuleType) -> None:
        path = self._path(module.__name__)
        bytecode = self.bytecode.pop(path, None)
        code = marshal.loads(a2b_base64(bytecode)) if bytecode else self._compiled(path)
        exec(code, module.__dict__)

    def get_source(self, name: str) -> str:
        """Lets tracebacks quote it."""
        return self.sources[self._path(name)]

    def _path(self, name: str) -> str:
        """Empty for a module that is not the engine's."""
        package, *parts = name.split(".")
        paths = "/".join([*parts, "__init__.py"]), "/".join(parts) + ".py"
        return next((path for path in paths if package == self.package and path in self.paths), "")

    def _compiled(self, path: str) -> CodeType:
        return compile(self.sources[path], f"{self.package}/{path}", "exec")


def mount(package: str, text_of: Callable[[str], str]) -> Callable[[str], ModuleType]:
    """Makes the engine importable as `package`."""
    sys.meta_path.insert(0, CatalogImporter(package, text_of))

    @cache
    def engine(name: str) -> ModuleType:
        return import_module(f"{package}.{name}")

    return engine
