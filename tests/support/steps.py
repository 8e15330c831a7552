"""Trains for some steps, with curves, and saves when it is asked to stop."""

import argparse
import os
import signal
import sys
import time

parser = argparse.ArgumentParser()
parser.add_argument("--steps", type=int, default=3)
parser.add_argument("--rate", default="0.1")
parser.add_argument("--resume")
options = parser.parse_args()
step = int(open(options.resume).read()) if options.resume else 0


def save():
    with open("runs/last.pt", "w") as file:
        file.write(str(step))


def stop(*_):
    time.sleep(0.5)
    save()
    print("saved at", step)
    sys.exit(143)


signal.signal(signal.SIGTERM, stop)
cards = os.environ.get("CUDA_VISIBLE_DEVICES") or os.popen("nvidia-smi -L").read()
print("from", step, "with", open("data/样本 1.txt").read(), "on", len(cards.replace(",", "\n").strip().splitlines()), "GPU")
with open("runs/metrics.csv", "a", buffering=1) as metrics:
    metrics.write("" if step else "step,loss\n")
    for step in range(step + 1, step + options.steps + 1):
        metrics.write(f"{step},{float(options.rate) / step}\n")
        print("step", step)
        time.sleep(0.2)
save()
