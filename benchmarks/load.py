"""Requests a second through the project's nginx.conf and uwsgi.ini, with memcached, under wrk.

python -m benchmarks.load BUILT_FOLDER
"""

import re
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import environment
from tests.programs import free_port, memcached, program, stack

EMPTY_APP = """
from flask import Flask
application = Flask("empty")
application.add_url_rule("/", "empty", lambda: "")
"""
UNCACHED_CHARTS = """
terms = {"rust", "python", "google", "linux", "ai", "sqlite", "apple", "zig", "security", "go"}
n = 0
request = function()
  n = n + 1
  return wrk.format("GET", "/trends?from=2021-08-01&query=" .. terms[n % #terms + 1]
    .. "&uncached=" .. os.time() .. n)
end
"""


def rate(url: str, *options: str) -> float:
    report = ""
    # The first run warms up every worker.
    for seconds in (3, 10):
        wrk = [program("wrk"), "-t1", "-c16", f"-d{seconds}s", *options, url]
        report = subprocess.check_output(wrk, text=True)
    assert "Non-2xx" not in report, report
    return float(re.findall(r"Requests/sec:\s+(\S+)", report)[0])


def main(built: Path) -> None:
    port = free_port()
    settings = environment(built, cache__memcached=f"127.0.0.1:{port}")
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "empty.py").write_text(EMPTY_APP)
        with stack(folder, settings | {"PYTHONPATH": name}, module="empty") as url:
            empty = rate(f"{url}/")
    print(f"empty Flask route: {empty:.0f} a second")
    with TemporaryDirectory() as name, memcached(port), stack(Path(name), settings) as url:
        for path in ("/trends?query=rust&from=2021-08-01", "/search?query=rust"):
            cached = rate(url + path)
            print(f"cached {path}: {cached:.0f} a second, {cached / empty:.0%} of that")
        script = Path(name) / "charts.lua"
        script.write_text(UNCACHED_CHARTS)
        print(f"uncached five-year charts: {rate(url, '-s', str(script)):.0f} a second")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
