#!/usr/bin/env python3
"""Runs clang-tidy in parallel, skipping files that were clean with the same content, headers and flags."""

import argparse
import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass
from pathlib import Path

TOOL = "clang-tidy-19"
ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "traindock-tidy"
INCLUDE = re.compile(rb'^\s*#\s*include\s*["<]([^">]+)[">]', re.MULTILINE)


@dataclass(frozen=True)
class Unit:
    """A source file and how it is compiled."""

    source: Path
    directory: Path
    arguments: list[str]


def adapt_to_clang(arguments: list[str]) -> list[str]:
    """Drops GCC's precompiled header, which Clang cannot read, and -Werror: .clang-tidy says what fails."""
    kept: list[str] = []
    for argument in arguments:
        if argument.endswith("cmake_pch.hxx") and kept[-1] == "-include":
            kept.pop()
        elif argument not in ("-Winvalid-pch", "-Werror"):
            kept.append(argument)
    return [*kept, "-Wno-unknown-warning-option"]


def read_units(database: Path) -> dict[Path, Unit]:
    units: dict[Path, Unit] = {}
    for entry in json.loads(database.read_text()):
        directory = Path(entry["directory"])
        source = (directory / entry["file"]).resolve()
        unit = Unit(source, directory, adapt_to_clang(shlex.split(entry["command"])))
        # A folder is compiled, and so checked, as one generated file that includes its sources.
        members = INCLUDE.findall(source.read_bytes()) if source.parent.name == "Unity" else []
        for member in [source, *(Path(os.fsdecode(name)).resolve() for name in members)]:
            units.setdefault(member, unit)
    return units


def project_files(unit: Unit, build: Path) -> set[Path]:
    """Returns the source and every project file that it may include, under any #if."""
    flags = zip(unit.arguments, unit.arguments[1:])
    named = [value for flag, value in flags if flag in ("-I", "-isystem", "-iquote")]
    named += [argument[2:] for argument in unit.arguments if argument.startswith("-I")]
    folders = [(unit.directory / name).resolve() for name in named]
    folders = [folder for folder in folders if folder.is_relative_to(ROOT) or folder.is_relative_to(build)]

    found = {unit.source}
    pending = [unit.source]
    while pending:
        file = pending.pop()
        for name in INCLUDE.findall(file.read_bytes()):
            for folder in (file.parent, *folders):
                header = (folder / os.fsdecode(name)).resolve()
                if header not in found and header.is_file():
                    found.add(header)
                    pending.append(header)
    return found


def cache_entry(unit: Unit, build: Path, version: bytes) -> Path:
    def portable(text: bytes) -> bytes:
        return text.replace(bytes(build), b"<build>").replace(bytes(ROOT), b"<root>")

    files = project_files(unit, build)
    folders = {folder for file in files for folder in file.parents if folder.is_relative_to(ROOT)}
    files |= {folder / ".clang-tidy" for folder in folders if (folder / ".clang-tidy").is_file()}
    parts = [version, portable(os.fsencode("\0".join(unit.arguments)))]
    parts += sorted(portable(bytes(file) + b"\0" + file.read_bytes()) for file in files)
    return CACHE / hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()


def find_problems(unit: Unit) -> str:
    """Returns clang-tidy's report, or nothing for a clean file."""
    with tempfile.TemporaryDirectory() as folder:
        entry = {"directory": str(unit.directory), "file": str(unit.source), "arguments": unit.arguments}
        Path(folder, "compile_commands.json").write_text(json.dumps([entry]))
        command = [TOOL, "--quiet", f"--config-file={ROOT / '.clang-tidy'}", "-p", folder, str(unit.source)]
        result = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    # A .clang-tidy that does not parse is reported on stderr alone, with exit status 0.
    if result.returncode == 0 and not result.stdout and "Error parsing" not in result.stderr:
        return ""
    return result.stdout + result.stderr or f"{TOOL} exited with status {result.returncode}\n"


def tracked_sources() -> list[Path]:
    listing = subprocess.check_output(["git", "ls-files", "-z", "*.cpp"], cwd=ROOT, text=True)
    return [ROOT / name for name in listing.split("\0") if name]


def check(units: list[Unit], build: Path) -> int:
    """Returns how many files have problems."""
    version = subprocess.check_output([TOOL, "--version"])
    entries = [(unit, cache_entry(unit, build, version)) for unit in units]
    unchecked = [(unit, entry) for unit, entry in entries if not entry.exists()]
    CACHE.mkdir(parents=True, exist_ok=True)

    failures = 0
    pool = ThreadPoolExecutor(len(os.sched_getaffinity(0)))
    try:
        jobs = {pool.submit(find_problems, unit): (unit, entry) for unit, entry in unchecked}
        for done, job in enumerate(as_completed(jobs), 1):
            unit, entry = jobs[job]
            problems = job.result()
            print(f"[{done}/{len(jobs)}] {os.path.relpath(unit.source, ROOT)}\n{problems}", end="", flush=True)
            if problems:
                failures += 1
            elif entry == cache_entry(unit, build, version):  # It may have been edited meanwhile.
                entry.touch()
    finally:
        pool.shutdown(cancel_futures=True)
    print(f"{TOOL}: {len(units)} units, {len(units) - len(unchecked)} known to be clean, {failures} with problems")
    return failures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=ROOT / "build-dev", metavar="DIR", help="a finished build")
    parser.add_argument("files", type=Path, nargs="*", metavar="FILE", help="default: every tracked .cpp")
    options = parser.parse_args()

    build = options.build.resolve()
    database = build / "compile_commands.json"
    if not shutil.which(TOOL):
        sys.exit(f"{TOOL} is not installed; run: packaging/install-dependencies.sh lint")
    if not database.is_file():
        sys.exit(f"{database} is missing; run: cmake --preset dev")
    units = read_units(database)
    sources = [file.resolve() for file in options.files or tracked_sources()]
    if unbuilt := [os.path.relpath(source, ROOT) for source in sources if source not in units]:
        sys.exit(f"No target builds these files: {' '.join(unbuilt)}")
    if check(list({units[source].source: units[source] for source in sources}.values()), build):
        sys.exit(1)


if __name__ == "__main__":
    main()
