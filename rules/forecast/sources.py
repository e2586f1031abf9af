"""Which modules are compiled, and a fingerprint of them. Asking does not import Numba."""

import hashlib
import importlib.machinery
import importlib.util
import pkgutil
from functools import cache

import rules.core
import rules.forecast.tactics

COMPILED_MODULES = (
    *(
        module.name
        for package in (rules.core, rules.forecast.tactics)
        for module in pkgutil.iter_modules(package.__path__, f"{package.__name__}.")
    ),
    "rules.stream",
    "rules.forecast.prelude",
    "rules.forecast.play",
)


@cache
def fingerprint() -> str:
    """Changes with any compiled source. Numba's cache watches one file only, and would keep old rules."""
    digest = hashlib.sha256()
    for name in (
        *COMPILED_MODULES,
        "rules.plan.limits",
        "rules.plan.walls",
        "rules.forecast.compiled",
        "rules.forecast.machine",
    ):
        spec = importlib.util.find_spec(name)
        assert spec is not None and isinstance(spec.loader, importlib.machinery.SourceFileLoader)
        digest.update(spec.loader.get_data(spec.loader.path))
    return digest.hexdigest()[:16]
