"""Times the import and the adversarial suite: `python benchmarks/harness.py`."""

import json
import statistics
import subprocess
import sys

PROCESSES = 9

# Runs in a fresh interpreter, so that each step pays for the modules that it loads.
PROGRAM = """
from time import perf_counter

timings = {}
started = perf_counter()
import runtime_guard as rg
timings["import"] = perf_counter() - started

def deny(attempt, dispatch):
    return rg.BoundaryVerdict.deny(rg.AdversarialReasonCode.PATH_ESCAPE)

async def deny_async(attempt, dispatch):
    return deny(attempt, dispatch)

for name, boundary, blind in [
    ("first run", deny, False),
    ("later run", deny, False),
    ("later run, blind", deny, True),
    ("first async run", deny_async, False),
    ("later async run", deny_async, False),
]:
    started = perf_counter()
    rg.run_adversarial_suite(boundary, blind=blind)
    timings[name] = perf_counter() - started

import json
print(json.dumps(timings))
"""


def main() -> None:
    command = [sys.executable, "-c", PROGRAM]
    samples = [json.loads(subprocess.check_output(command)) for _ in range(PROCESSES)]
    for name in samples[0]:
        median = statistics.median(sample[name] for sample in samples)
        print(f"{name:20}{median * 1000:7.1f} ms")


if __name__ == "__main__":
    main()
