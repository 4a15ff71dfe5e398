"""Running `techtrends` commands as child processes that never outlive their parent."""

import logging
import os
import signal
import subprocess
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import NamedTuple

log = logging.getLogger(__name__)

TICK_SECONDS = 0.25
_GRACE_SECONDS = 5
_FIRST_RESTART_SECONDS = 2
_LONGEST_RESTART_SECONDS = 900


class Exit(NamedTuple):
    name: str
    status: int
    seconds: float


def end_with_parent() -> None:
    """In a child: kill its whole process group once standard input closes.

    The parent holds the other end of that pipe, so it closes even after kill -9.
    """

    def watch() -> None:
        while os.read(0, 1):
            pass
        os.killpg(os.getpid(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True, name="lifeline").start()


class Supervisor:
    """At most one child runs under each name. `program` must call `end_with_parent`."""

    def __init__(self, program: Sequence[str]) -> None:
        self._program = program
        self._children: dict[str, tuple[subprocess.Popen[bytes], float]] = {}
        self._kept: dict[str, Sequence[str]] = {}
        self._until_success: set[str] = set()
        self._restart_at: dict[str, float] = {}
        self._restart_delay: dict[str, float] = {}
        self.stop_signal: int | None = None

    def is_busy(self, name: str) -> bool:
        return name in self._children or name in self._restart_at

    def start(self, name: str, arguments: Sequence[str], **environment: str) -> None:
        # A group of its own, so that its worker processes can be stopped with it.
        child = subprocess.Popen(
            [*self._program, *arguments],
            stdin=subprocess.PIPE,
            env=os.environ | environment,
            process_group=0,
        )
        self._children[name] = (child, time.monotonic())

    def keep_running(
        self, name: str, arguments: Sequence[str], until_success: bool = False
    ) -> None:
        """Start it again whenever it ends, after a delay that doubles while it keeps failing."""
        self._kept[name] = arguments
        if until_success:
            self._until_success.add(name)
        self._start_kept(name)

    def tick(self) -> list[Exit]:
        """Wait a moment, restart what is due, and report the children that have ended."""
        time.sleep(TICK_SECONDS)
        exits, now = [], time.monotonic()
        for name, (child, started) in list(self._children.items()):
            if (status := child.poll()) is not None:
                self._clear_away(name)
                exits.append(Exit(name, status, now - started))
                if name in self._kept and (status or name not in self._until_success):
                    self._plan_restart(exits[-1])
        for name in [name for name, due in self._restart_at.items() if due <= now]:
            self._start_kept(name)
        return exits

    def stop_all(self) -> None:
        for child, _ in self._children.values():
            _signal_group(child, signal.SIGTERM)
        deadline = time.monotonic() + _GRACE_SECONDS
        for name, (child, _) in list(self._children.items()):
            with suppress(subprocess.TimeoutExpired):
                child.wait(max(0, deadline - time.monotonic()))
            self._clear_away(name)

    def _start_kept(self, name: str) -> None:
        self._restart_at.pop(name, None)
        try:
            self.start(name, self._kept[name])
        except OSError as error:
            self._plan_restart(Exit(name, error.errno or 1, 0))

    def _clear_away(self, name: str) -> None:
        child, _ = self._children.pop(name)
        _signal_group(child, signal.SIGKILL)
        child.communicate()

    def _plan_restart(self, ended: Exit) -> None:
        last = self._restart_delay.get(ended.name, 0)
        ran_well = ended.seconds > _LONGEST_RESTART_SECONDS
        delay = min(
            max(0 if ran_well else 2 * last, _FIRST_RESTART_SECONDS), _LONGEST_RESTART_SECONDS
        )
        self._restart_delay[ended.name] = delay
        self._restart_at[ended.name] = time.monotonic() + delay
        log.error("%s ended with status %d; starting it again in %d s.", *ended[:2], delay)


def _signal_group(child: subprocess.Popen[bytes], number: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(child.pid, number)


@contextmanager
def supervising(program: Sequence[str]) -> Iterator[Supervisor]:
    """SIGTERM and SIGINT set `stop_signal`; leaving the block stops every child."""
    supervisor = Supervisor(program)

    def note(number: int, _frame: object) -> None:
        supervisor.stop_signal = number

    earlier = {number: signal.signal(number, note) for number in (signal.SIGTERM, signal.SIGINT)}
    try:
        yield supervisor
    finally:
        supervisor.stop_all()
        for number, handler in earlier.items():
            signal.signal(number, handler)


def run_together(program: Sequence[str], commands: Mapping[str, Sequence[str]]) -> bool:
    """Run each command once, side by side. True if all succeeded."""
    with supervising(program) as supervisor:
        for name, arguments in commands.items():
            supervisor.start(name, arguments)
        exits: list[Exit] = []
        while len(exits) < len(commands) and not supervisor.stop_signal:
            exits += supervisor.tick()
    return len(exits) == len(commands) and not any(ended.status for ended in exits)
