import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import requests
from filelock import FileLock

from tests.programs import ROOT, TECHTRENDS, free_port, program, running
from tests.standins.hackernews import HackerNews


def test_a_wheel_runs_the_main_job_outside_the_checkout(tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    shutil.copytree(
        ROOT / "techtrends", source / "techtrends", ignore=shutil.ignore_patterns("__pycache__")
    )
    for name in ("pyproject.toml", "setup.py", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, source)
    offline = ["--quiet", "--no-index", "--no-deps", "--no-build-isolation"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", *offline, "-t", installed, source], check=True
    )
    files = {path.relative_to(source) for path in (source / "techtrends").rglob("*")}
    assert [file for file in files if not (installed / file).exists()] == []

    outside = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": str(installed)}}
    where = subprocess.check_output(
        [sys.executable, "-c", "import techtrends; print(techtrends)"], **outside
    )
    assert str(installed) in where.decode()
    (tmp_path / "posts").write_text(
        json.dumps({"source": "a", "id": 1, "title": "Rust", "time": "2024-01-01"})
    )
    for arguments in (["import", "posts"], ["build"]):
        subprocess.run([*TECHTRENDS, *arguments], check=True, **outside)
    port = free_port()
    with running(*TECHTRENDS, "serve", "--port", port, port=port, **outside):
        assert requests.get(f"http://127.0.0.1:{port}/search?query=rust").json()["total"] == 1
        page = requests.get(f"http://127.0.0.1:{port}/")
        assert page.ok and page.headers["Server"] == "TechTrends"


def test_the_crontab_and_the_timers_run_the_same_jobs():
    scheduled = set(re.findall(r"/cron/job (\w+)", (ROOT / "cron/crontab").read_text()))
    assert scheduled == {timer.stem.split("@")[1] for timer in (ROOT / "cron").glob("*.timer")}
    assert scheduled == {"crawl", "embed", "backfill", "build", "backup"}


def test_scheduled_jobs_are_silent_unless_they_fail_and_never_overlap(data, tmp_path, cli):
    program("flock")
    site = HackerNews()
    site.add(1)
    environment = os.environ | site.environment
    environment |= {
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "BACKUP_FOLDER": str(tmp_path / "backups"),
        "TECHTRENDS_SOURCES__FEEDS__ENABLED": "false",
        "TECHTRENDS_SOURCES__HACKERNEWS__HISTORY_YEARS": "0",
    }

    def job(name, **more):
        done = subprocess.run(
            [ROOT / "cron/job", name], env=environment | more, capture_output=True
        )
        return done.returncode, done.stdout + done.stderr

    for name in ("backfill", "crawl", "embed", "build"):
        assert job(name) == (0, b"")
    assert json.loads(cli("status", "--json").stdout)["snapshot"]["posts"] == 1
    with FileLock(data / "locks/cron-backup.lock"):
        assert job("backup") == (0, b"") and not (tmp_path / "backups").exists()
    assert job("backup") == (0, b"") and len(os.listdir(tmp_path / "backups")) == 1
    status, output = job("crawl", TECHTRENDS_SOURCES__HACKERNEWS__API=f"{site.url}/absent")
    assert status == 1 and b"hackernews" in output
    site.close()
