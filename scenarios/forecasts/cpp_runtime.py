"""Numba needs Microsoft's C++ runtime, which a new Windows lacks and neither Numba nor Python brings."""

import ctypes
import importlib.util
import os
import shutil
import sys
from pathlib import Path

NAME = "msvcp140.dll"


def provide(cache: Path) -> None:
    """Call it before Numba is imported. Raises `OSError`."""
    if sys.platform == "win32":
        try:
            ctypes.WinDLL(NAME)
        except OSError:
            llvmlite = importlib.util.find_spec("llvmlite")
            if llvmlite and llvmlite.origin:
                os.add_dll_directory(str(borrow(Path(llvmlite.origin).parents[1], cache)))


def borrow(packages: Path, cache: Path) -> Path:
    """The folder of a copy of the one that llvmlite carries under another name."""
    carried = next(packages.glob("llvmlite*/**/msvcp140-*.dll"), None)
    if carried is None:
        raise FileNotFoundError(f"{NAME} (Microsoft Visual C++ Redistributable)")
    copy = cache / carried.stem / NAME
    if not copy.exists() or copy.read_bytes() != carried.read_bytes():
        copy.parent.mkdir(exist_ok=True)
        shutil.copyfile(carried, copy)
    return copy.parent
