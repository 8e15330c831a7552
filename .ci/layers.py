#!/usr/bin/env python3
"""Fails if two folders of the product include each other, directly or through others."""

import graphlib
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


def main() -> int:
    # For each folder: the folders that it uses, each with a file that does so.
    uses: dict[str, dict[str, str]] = {}
    for top in ("app", "core", "ui"):
        for path in sorted(path for kind in ("h", "cpp") for path in (ROOT / top).rglob(f"*.{kind}")):
            name = path.relative_to(ROOT)
            for used in re.findall(r'^#include "(.+)/[^/]+"', path.read_text(encoding="utf-8"), re.MULTILINE):
                if used != str(name.parent):
                    uses.setdefault(str(name.parent), {}).setdefault(used, str(name))
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as error:
        cycle = error.args[1]
        print("These includes form a circle. Move what is shared into a lower folder.")
        for used, user in zip(cycle, cycle[1:]):
            print(f"  {uses[user][used]} includes from {used}")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
