#!/usr/bin/env python3
"""Checks the product's structure against the diagram and the rules in docs/architecture.md."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# core/import reads the user's own `docker run` line.
MAY_SPELL_DOCKER = ("core/runtime/docker", "core/ship", "core/import")
DOCKER_CALL = re.compile(
    r'[{(]\s*"docker",\s*"(?!podman)[a-z]|\b(run|feed) docker\b|Script::load\("docker/|\b(task|image)FromJson\('
    r"|[dD]ocker(\(\))?(\.|->)(call|change|failed|shown|stream|startScript|runScript|create)\("
)
SHELL_LITERAL = re.compile(r'R"(sh|)\((.*?)\)\1"', re.DOTALL)
MOST_SHELL_LINES = 4


def read_layers() -> dict[str, int]:
    """Returns the height of each folder in the diagram."""
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    diagram = re.search(r"## Layers\n.*?```\n(.*?)```", text, re.DOTALL)
    heights: dict[str, int] = {}
    top = ""
    for depth, row in enumerate(diagram.group(1).splitlines() if diagram else []):
        label, _, folders = row.partition("│")
        top = label.strip() if label.strip().isalpha() else top
        for folder in folders.partition("│")[0].split():
            heights[f"{top}/{folder}"] = -depth
    return heights


def problems_of(path: Path, heights: dict[str, int]) -> Iterator[str]:
    folder = str(path.parent)
    text = (ROOT / path).read_text(encoding="utf-8")
    if folder not in heights:
        yield f"{folder} is not in the diagram"
        return
    for used in sorted(set(re.findall(r'^#include "([^"]+)/[^/"]+"', text, re.MULTILINE)) - {folder}):
        if heights.get(used, sys.maxsize) >= heights[folder]:
            yield f"includes from {used}, which is not below {folder} in the diagram"
    if folder not in MAY_SPELL_DOCKER and (call := DOCKER_CALL.search(text)):
        yield f"calls Docker itself ({call.group(0)}); use the Runtime or the Scheduler"
    if path.parts[0] == "core":
        for literal in SHELL_LITERAL.finditer(text):
            if len(literal.group(2).splitlines()) > MOST_SHELL_LINES:
                yield f"has a script of more than {MOST_SHELL_LINES} lines; move it to resources/scripts"


def main() -> int:
    heights = read_layers()
    paths = [
        path.relative_to(ROOT)
        for top in ("app", "core", "ui")
        for kind in ("h", "cpp")
        for path in sorted((ROOT / top).rglob(f"*.{kind}"))
    ]
    problems = [f"{path}: {problem}" for path in paths for problem in problems_of(path, heights)]
    for problem in problems:
        print(problem)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
