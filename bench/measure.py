"""Runs programs in turn and measures whole processes."""

import os
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

PATIENCE = 60  # Seconds, after which a program is stopped.


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float  # Peak resident memory.
    failure: str = ""


@dataclass(frozen=True)
class Program:
    command: list[str]
    display: str | None = None

    def run(self) -> Cost:
        environment = {name: value for name, value in os.environ.items() if name not in ("DISPLAY", "WAYLAND_DISPLAY")}
        if self.display:
            environment["DISPLAY"] = self.display
        with tempfile.TemporaryFile() as log:
            start = time.perf_counter()
            process = subprocess.Popen(self.command, env=environment, stdout=log, stderr=log)
            timer = threading.Timer(PATIENCE, process.kill)
            timer.start()
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - start
            timer.cancel()
            process.returncode = os.waitstatus_to_exitcode(status)
            log.seek(0)
            failure = ""
            if seconds >= PATIENCE:
                failure = f"stopped after {PATIENCE} s"
            elif process.returncode != 0:
                failure = f"exit status {process.returncode} {log.read(200).decode(errors='replace')}".strip()
        return Cost(seconds, usage.ru_maxrss / 1024, failure)


def best_of(runs: int, programs: Sequence[Program]) -> list[Cost]:
    """Each program's quickest run. They take turns, so that a busy spell hits them alike; one that fails drops out."""
    best = [program.run() for program in programs]
    for _ in range(runs - 1):
        for i, program in enumerate(programs):
            if not best[i].failure:
                cost = program.run()
                if cost.failure or cost.seconds < best[i].seconds:
                    best[i] = cost
    return best


@contextmanager
def virtual_display() -> Iterator[str]:
    """The name of a display of our own."""
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1920x1080x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()
