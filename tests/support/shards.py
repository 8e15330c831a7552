"""Saves folders of shards in the order of Hugging Face's libraries, and dies at a seeded moment.

The arguments are the outputs folder, the seed, and the number of its first save. Every file ends
with the number of its save. Seed 0 saves once and does not die.
"""

import json
import os
import random
import signal
import struct
import sys
import time

SHARDS = 4
os.chdir(sys.argv[1])
seed, first = int(sys.argv[2]), int(sys.argv[3])
random.seed(seed)
steps_left = random.randrange(1, 110) if seed else -1


def step() -> None:
    global steps_left
    steps_left -= 1
    if steps_left == 0:
        os.kill(os.getpid(), signal.SIGKILL)
    time.sleep(0.006)


def write(path: str, data: bytes) -> None:
    with open(path, "wb", buffering=0) as file:
        file.write(data[: len(data) // 2])
        if len(data) > 1000:
            step()
        file.write(data[len(data) // 2 :])
    step()


def remove(folder: str) -> None:
    names = sorted(os.listdir(folder))
    for name in random.sample(names, len(names)):
        os.remove(f"{folder}/{name}")
        step()
    os.rmdir(folder)


def save(folder: str, number: int) -> None:
    tag = b"%08d" % number
    os.makedirs(folder, exist_ok=True)
    write(f"{folder}/config.json", tag)
    for shard in range(1, SHARDS + 1):
        data = os.urandom(300_000) + tag
        head = json.dumps({"w": {"dtype": "U8", "shape": [len(data)], "data_offsets": [0, len(data)]}}).encode()
        write(f"{folder}/model-{shard:05}-of-{SHARDS:05}.safetensors", struct.pack("<Q", len(head)) + head + data)
    write(f"{folder}/model.safetensors.index.json", tag)


for number in range(first, first + (3 if seed else 1)):
    if os.path.isdir("best") and random.random() < 0.2:
        remove("best")
    save("best", number)
    save(f"checkpoint-{number}", number)
    numbered = sorted((name for name in os.listdir() if name.startswith("checkpoint-")), key=lambda n: int(n[11:]))
    for old in numbered[:-2]:
        remove(old)
    time.sleep(random.random() * 0.5)
