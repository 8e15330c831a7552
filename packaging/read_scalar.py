"""Prints a scalar at one step, as a TensorBoard serves it, waiting until that step has been loaded."""

import argparse
import json
import sys
import time
import urllib.parse
import urllib.request

TIMEOUT_SECONDS = 60


def fetch_series(dashboard: str, tag: str) -> dict[int, float]:
    """Returns the values by step of the run at the top of the log folder."""
    query = urllib.parse.urlencode({"run": ".", "tag": tag})
    without_proxy = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with without_proxy.open(f"{dashboard.rstrip('/')}/data/plugin/scalars/scalars?{query}", timeout=10) as reply:
        return {step: value for _time, step, value in json.load(reply)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dashboard", help="TensorBoard's URL")
    parser.add_argument("tag")
    parser.add_argument("step", type=int)
    arguments = parser.parse_args()

    deadline = time.monotonic() + TIMEOUT_SECONDS
    while True:
        try:
            print(f"{fetch_series(arguments.dashboard, arguments.tag)[arguments.step]:.4f}")
            return
        except KeyError:
            problem = f"it has not loaded step {arguments.step}"
        except (OSError, ValueError) as error:
            problem = str(error)
        if time.monotonic() > deadline:
            sys.exit(f"Could not read '{arguments.tag}' from {arguments.dashboard}: {problem}")
        time.sleep(0.5)


if __name__ == "__main__":
    main()
