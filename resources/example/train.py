"""Teaches a small neural network to tell the arms of a noisy spiral apart.

Writes TensorBoard scalars to runs/ and checkpoints to runs/checkpoints/.
"""

import os

# Set before numpy loads: matrices this small gain nothing from more threads.
os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"

import argparse
import math
import signal
import sys
import threading
import time
from pathlib import Path

import numpy as np
from tensorboard.compat.proto.event_pb2 import Event
from tensorboard.compat.proto.summary_pb2 import Summary
from tensorboard.summary.writer.event_file_writer import EventFileWriter

ARMS = 5
TURNS = 1.5
LAYER_SIZES = [2, 128, 128, 128, ARMS]
BATCH_SIZE = 256
BATCHES_PER_EPOCH = 250
LEARNING_RATE = 1.5e-4
OUTPUTS = Path("runs")


def make_spiral(rng: np.random.Generator, count: int) -> tuple[np.ndarray, np.ndarray]:
    """Returns points in the plane, and the arm that each was drawn from."""
    arms = rng.integers(ARMS, size=count)
    radii = rng.uniform(0.1, 1.0, count)
    angles = 2 * np.pi * (radii * TURNS + arms / ARMS) + rng.normal(0, 0.3, count)
    points = 2 * radii[:, None] * np.stack([np.cos(angles), np.sin(angles)], axis=1)
    return points.astype(np.float32), arms


class Network:
    """A multilayer perceptron with ReLU, trained by Adam on the cross-entropy."""

    def __init__(self, rng: np.random.Generator) -> None:
        self.weights = [
            rng.normal(0, math.sqrt(2 / inputs), (inputs, outputs)).astype(np.float32)
            for inputs, outputs in zip(LAYER_SIZES, LAYER_SIZES[1:])
        ]
        self.biases = [np.zeros(size, np.float32) for size in LAYER_SIZES[1:]]
        self.parameters = self.weights + self.biases
        self.means = [np.zeros_like(parameter) for parameter in self.parameters]
        self.squares = [np.zeros_like(parameter) for parameter in self.parameters]
        self.steps = 0

    def forward(self, points: np.ndarray) -> tuple[list[np.ndarray], np.ndarray]:
        """Returns the input of every layer, and the probability of every arm."""
        inputs = [points]
        for weight, bias in zip(self.weights[:-1], self.biases):
            inputs.append(np.maximum(inputs[-1] @ weight + bias, 0))
        logits = inputs[-1] @ self.weights[-1] + self.biases[-1]
        # The floor keeps tiny probabilities from becoming denormal numbers, which are very slow.
        odds = np.exp(np.maximum(logits - logits.max(axis=1, keepdims=True), -20))
        return inputs, odds / odds.sum(axis=1, keepdims=True)

    def learn(self, points: np.ndarray, arms: np.ndarray, rate: float) -> float:
        """Takes one step on a batch and returns its loss."""
        inputs, probabilities = self.forward(points)
        loss = -np.log(probabilities[np.arange(len(arms)), arms]).mean()

        error = (probabilities - np.eye(ARMS, dtype=np.float32)[arms]) / len(arms)
        weight_gradients: list[np.ndarray] = []
        bias_gradients: list[np.ndarray] = []
        for weight, layer_input in zip(reversed(self.weights), reversed(inputs)):
            weight_gradients.insert(0, layer_input.T @ error)
            bias_gradients.insert(0, error.sum(axis=0))
            error = (error @ weight.T) * (layer_input > 0)

        self.steps += 1
        rate *= math.sqrt(1 - 0.999**self.steps) / (1 - 0.9**self.steps)
        gradients = weight_gradients + bias_gradients
        for parameter, gradient, mean, square in zip(self.parameters, gradients, self.means, self.squares):
            # The same goes for the averages of a unit that has stopped firing.
            gradient += 1e-15
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient * gradient - square)
            parameter -= rate * mean / (np.sqrt(square) + 1e-8)
        return float(loss)

    def accuracy(self, points: np.ndarray, arms: np.ndarray) -> float:
        return float((self.forward(points)[1].argmax(axis=1) == arms).mean())

    def save(self, path: Path, epoch: int) -> None:
        """Replaces the file in one step, so that a download never sees half a checkpoint."""
        arrays = {f"weight{i}": weight for i, weight in enumerate(self.weights)}
        arrays |= {f"bias{i}": bias for i, bias in enumerate(self.biases)}
        partial = path.with_suffix(".partial")
        with partial.open("wb") as file:
            np.savez(file, epoch=epoch, **arrays)
        partial.replace(path)


def write_scalars(writer: EventFileWriter, step: int, **scalars: float) -> None:
    values = [Summary.Value(tag=f"metrics/{tag}", simple_value=value) for tag, value in scalars.items()]
    writer.add_event(Event(wall_time=time.time(), step=step, summary=Summary(value=values)))
    writer.flush()


def train(epochs: int, stop: threading.Event) -> None:
    rng = np.random.default_rng(0)
    network = Network(rng)
    held_out = make_spiral(rng, 4000)
    checkpoints = OUTPUTS / "checkpoints"
    checkpoints.mkdir(parents=True, exist_ok=True)
    writer = EventFileWriter(str(OUTPUTS))

    best = 0.0
    for epoch in range(1, epochs + 1):
        rate = LEARNING_RATE * (1 + math.cos(math.pi * (epoch - 1) / epochs)) / 2
        losses = [network.learn(*make_spiral(rng, BATCH_SIZE), rate) for _ in range(BATCHES_PER_EPOCH)]
        loss, accuracy = float(np.mean(losses)), network.accuracy(*held_out)

        network.save(checkpoints / "last.npz", epoch)
        if accuracy > best:
            best = accuracy
            network.save(checkpoints / "best.npz", epoch)
        write_scalars(writer, epoch, loss=loss, accuracy=accuracy)
        print(f"epoch {epoch}/{epochs}  loss {loss:.4f}  accuracy {accuracy:.3f}", flush=True)
        if stop.is_set():
            print(f"stopped; saved {checkpoints / 'last.npz'}", flush=True)
            break
    writer.close()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=90, help="how many to train (default: %(default)s)")
    epochs = parser.parse_args().epochs
    if epochs < 1:
        parser.error("--epochs must be at least 1")

    # `docker stop` sends SIGTERM. An epoch is short, so the current one is finished and saved.
    stop = threading.Event()
    signal.signal(signal.SIGTERM, lambda *_: stop.set())
    train(epochs, stop)
    return 128 + signal.SIGTERM if stop.is_set() else 0


if __name__ == "__main__":
    sys.exit(main())
