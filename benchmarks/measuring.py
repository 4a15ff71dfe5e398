"""Timing a command with its child processes. It reads /proc, so it needs Linux."""

import os
import re
import subprocess
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import NamedTuple

_BLOCK_BYTES = 512


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    # The peak of all its processes together, without mapped files.
    private_mb: int
    written_mb: float
    log: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s ({self.cpu_seconds:.1f} CPU s), {self.private_mb:,} MB"

    @property
    def stages(self) -> dict[str, float]:
        return {name: float(took) for name, took in re.findall(r"Stage (.+) took (\S+)", self.log)}


def private_kb(pid: int) -> int:
    with suppress(OSError):
        own = re.search(r"RssAnon:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = [int(child) for path in lists for child in path.read_text().split()]
        return (int(own[1]) if own else 0) + sum(map(private_kb, children))
    return 0


def measure(command: Sequence[str], environment: Mapping[str, str] = os.environ) -> Cost:
    started, peak = time.perf_counter(), 0
    with TemporaryFile("w+") as output:
        process = subprocess.Popen(command, env=environment, stdout=output, stderr=output)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            peak = max(peak, private_kb(process.pid))
            time.sleep(0.1)
        _, process.returncode, usage = ended
        output.seek(0)
        log = output.read()
    if process.returncode:
        raise SystemExit(log)
    cpu, written = usage.ru_utime + usage.ru_stime, usage.ru_oublock * _BLOCK_BYTES
    return Cost(time.perf_counter() - started, cpu, peak // 1024, written / 1e6, log)
