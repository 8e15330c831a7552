"""Trains one weight with real DDP over gloo. Each process has other data, so they agree only by talking."""
import argparse
import getpass
import os
import pathlib
import signal
import sys
import time

import torch
import torch.distributed as dist

parser = argparse.ArgumentParser()
parser.add_argument("--local_rank", type=int)
parser.add_argument("--hold", action="store_true")
parser.add_argument("--resume")
arguments = parser.parse_args()

dist.init_process_group("gloo")
rank, world = dist.get_rank(), dist.get_world_size()
model = torch.nn.Linear(1, 1, bias=False)
torch.nn.init.zeros_(model.weight)
if arguments.resume:
    model.load_state_dict(torch.load(arguments.resume))
start = model.weight.item()
parallel = torch.nn.parallel.DistributedDataParallel(model)
for _ in range(30):
    model.zero_grad()
    ((parallel(torch.ones(1)) - (rank + 1)) ** 2).sum().backward()
    model.weight.data -= 0.25 * model.weight.grad


def save(*_):
    time.sleep(3)
    torch.save(model.state_dict(), f"runs/last{rank}.pt")
    sys.exit(0)


signal.signal(signal.SIGTERM, save)
pathlib.Path("~/.cache").expanduser().mkdir(exist_ok=True)
sys.stdout.write(
    f"{getpass.getuser()} {rank}/{world} local={arguments.local_rank} from={start:.1f} "
    f"weight={model.weight.item():.1f} port={os.environ['MASTER_PORT']}\n"
)
while arguments.hold:
    time.sleep(1)
dist.destroy_process_group()
