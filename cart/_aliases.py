"""The names that pickles of format 1 give to modules that have since moved."""

import sys
from importlib import import_module
from types import ModuleType

MOVED = {
    "cart._forests": "cart._models.forests",
    "cart._prune_cv": "cart._models.pruning",
    "cart._table": "cart._input.column",
    "cart._trees": "cart._models.trees",
}


class Alias(ModuleType):
    def __getattr__(self, name: str) -> object:
        # Pickles ask only for classes. Tools that search every module ask for other
        # things, and must not cause an import.
        if not name.startswith(("Column", "Forest", "Pruning", "Tree")):
            raise AttributeError(name)
        return getattr(import_module(MOVED[self.__name__]), name)


sys.modules.update({name: Alias(name) for name in MOVED})
