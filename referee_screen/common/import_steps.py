"""Imports a large part of the program one module at a time, so that the window can answer in between.

A thread would be simpler, but PySide can crash if one thread makes Qt's classes while another uses Qt.
"""

import dis
import sys
from collections.abc import Iterator
from importlib import import_module
from importlib.abc import InspectLoader
from importlib.util import find_spec
from types import CodeType
from typing import cast

_OURS = "referee_screen."
_END_OF_IMPORTS = ("POP_JUMP", "MAKE_FUNCTION")  # an `if`, such as TYPE_CHECKING, or a first definition


def import_steps(module: str) -> Iterator[None]:
    """Imports the module, after those of ours that it imports, and yields after each."""
    if module in sys.modules:
        return
    if (spec := find_spec(module)) and (code := cast(InspectLoader, spec.loader).get_code(module)):
        yield from steps_of_imports_in(code)
    import_module(module)
    yield


def steps_of_imports_in(code: CodeType) -> Iterator[None]:
    """Imports each of our modules that is imported at the top of this code."""
    source = ""
    for instruction in dis.get_instructions(code):
        if instruction.opname.startswith(_END_OF_IMPORTS):
            return
        if instruction.opname == "IMPORT_NAME":
            source = instruction.argval if instruction.argval.startswith(_OURS) else ""
            if source:
                yield from import_steps(source)
        elif instruction.opname == "IMPORT_FROM" and source and _is_submodule(source, instruction.argval):
            yield from import_steps(f"{source}.{instruction.argval}")


def _is_submodule(package: str, name: str) -> bool:
    return hasattr(sys.modules[package], "__path__") and find_spec(f"{package}.{name}") is not None
