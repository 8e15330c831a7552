"""Prints those of the top-level modules that this Python cannot find. It imports none of them."""

import importlib.util
import sys


def is_missing(module: str) -> bool:
    try:
        return importlib.util.find_spec(module) is None
    except (ImportError, ValueError):
        return False


for name in filter(is_missing, sys.argv[1:]):
    print("traindock-missing", name)
