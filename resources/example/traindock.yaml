# How Traindock builds and runs this project. It holds no server names or secrets, so commit it.
name: example

# Each run gets a snapshot of this folder, so an edit needs no new image.
code: .

image:
  # A folder with a Dockerfile. To run an existing image instead, write  use: IMAGE
  build: .

# Takes about a minute. Add  --epochs 5  for a quick try.
command: python train.py

# 0, a count, all, or a list such as [0, 1]. This example needs none.
gpus: 0

# Where the code writes. Without this line, all that it writes in its folder counts as a result.
outputs: runs

dashboard: tensorboard
