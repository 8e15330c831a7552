"""Saves, deletes and moves a few source files at random, as one side of a Live.

Usage: edit_at_random.py FOLDER NAME SEED SECONDS

Each saved version is one word, and is printed as `saved WORD`. A version that this program has itself replaced or
deleted is printed as `dropped WORD`. Each step is atomic, so that is known exactly.
"""

import contextlib
import ctypes
import os
import random
import sys
import time

folder, name, seed, seconds = sys.argv[1:]
chance = random.Random(name + seed)
libc = ctypes.CDLL(None)
os.chdir(folder)
# Live does not look into a cache.
os.makedirs(".cache", exist_ok=True)
SPARE, NO_REPLACE, EXCHANGE = ".cache/spare", 1, 2


def rename(source, target, how):
    return libc.renameat2(-100, source.encode(), -100, target.encode(), how) == 0


def drop_spare():
    with open(SPARE) as file:
        print("dropped", file.read().split()[0])
    os.unlink(SPARE)


def any_path():
    return chance.choice(["", "包 a/", "包 a/deep/"]) + chance.choice(["one.py", "two.py", "note.ipynb"])


end = time.monotonic() + float(seconds)
for step in range(10**6):
    if time.monotonic() > end:
        break
    path, word, roll = any_path(), f"{name}{step}", chance.random()
    os.makedirs(os.path.dirname(path) or ".", exist_ok=True)
    if roll < 0.1:
        if rename(path, SPARE, NO_REPLACE):
            drop_spare()
    elif roll < 0.2:
        rename(path, any_path(), NO_REPLACE)
    else:
        with open(SPARE, "w") as file:
            file.write(word + " " * chance.choice([1, 100, 200_000]))
        if rename(SPARE, path, EXCHANGE):
            print("saved", word)
            drop_spare()
        elif rename(SPARE, path, NO_REPLACE):
            print("saved", word)
    time.sleep(chance.choice([0, 0.002, 0.02, 0.15]))
with contextlib.suppress(OSError):
    os.unlink(SPARE)
