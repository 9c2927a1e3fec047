"""A student's Python, which can be trusted to come back whatever it is given to run."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from subprocess import DEVNULL, PIPE
from tempfile import TemporaryDirectory
from threading import Thread
from typing import Any

import psutil

from .confinement import MOST_DISK, SPARE_USERS, Confinement

INSIDE = Path(__file__).with_name("inside.py").read_text(encoding="utf-8")
MOST_MEMORY = 10**9  # bytes in use, by all its processes together
MOST_PROCESSES = 64
LOOK_EVERY = 0.1  # seconds
LONGEST_REPLY = 10_000


class Lost(Exception):
    """The process is of no more use. The argument is a key of `ACCIDENTS` in run.py."""


def measured(processes: list[psutil.Process], measure: Any) -> list[Any]:
    """Any of them may end while it is being measured."""
    values = []
    for process in processes:
        with suppress(psutil.Error, OSError):
            values.append(measure(process))
    return values


def wants_a_core(process: psutil.Process) -> bool:
    """Whether it is running, or is queueing for a core or a disk. Only Linux tells."""
    if sys.platform != "linux":
        return False
    states = [psutil.Process(thread.id).status() for thread in process.threads()]
    return psutil.STATUS_RUNNING in states or psutil.STATUS_DISK_SLEEP in states


def own_share_of_memory(process: psutil.Process) -> int:
    memory = process.memory_full_info()
    return getattr(memory, "pss", memory.uss)


class Process:
    def __init__(self, child: "subprocess.Popen[bytes]") -> None:
        self.child = child
        self.top = psutil.Process(child.pid)

    def family(self) -> list[psutil.Process]:
        with suppress(psutil.Error):
            return [self.top, *self.top.children(recursive=True)]
        return []

    def ask(self, method: str, code: str, seconds: float) -> dict[str, str]:
        replies: SimpleQueue[bytes] = SimpleQueue()
        request = json.dumps([method, code]).encode() + b"\n"
        timer = self.timer()
        next(timer)
        Thread(target=self.exchange, args=(request, replies), daemon=True).start()
        while True:
            with suppress(Empty):
                return self.understood(replies.get(timeout=LOOK_EVERY))
            if self.child.poll() is not None:
                raise Lost("crash")
            self.check_size()
            if next(timer) > seconds:
                raise Lost("time")

    def exchange(self, request: bytes, replies: SimpleQueue[bytes]) -> None:
        assert self.child.stdin and self.child.stdout
        try:
            self.child.stdin.write(request)
            self.child.stdin.flush()
            replies.put(self.child.stdout.readline(LONGEST_REPLY))
        except (OSError, ValueError):
            replies.put(b"")

    @staticmethod
    def understood(line: bytes) -> dict[str, str]:
        try:
            reply = {key: str(text) for key, text in json.loads(line).items()}
        except (ValueError, AttributeError, RecursionError):
            raise Lost("crash") from None
        if reply.get("accident") in ("memory", "processes"):  # it may still hold them
            raise Lost(reply["accident"])
        return reply

    def timer(self) -> Iterator[float]:
        """The seconds spent computing or asleep, but not waiting for a busy machine."""
        spent, cpu_before, time_before = 0.0, None, time.monotonic()
        while True:
            family, now = self.family(), time.monotonic()
            cpu = sum(measured(family, lambda process: sum(process.cpu_times()[:4])))
            if cpu_before is not None:
                computed, passed = max(cpu - cpu_before, 0), now - time_before
                is_idle = computed < passed / 20
                is_asleep = is_idle and not any(measured(family, wants_a_core))
                spent += passed if is_asleep else computed
            cpu_before, time_before = cpu, now
            yield spent

    def check_size(self) -> None:
        family = self.family()
        if len(family) > MOST_PROCESSES:
            raise Lost("processes")
        # The quick measure counts memory that is shared once for each process.
        at_most = sum(measured(family, lambda process: process.memory_info().rss))
        if at_most > MOST_MEMORY:
            shares = measured(family, own_share_of_memory)
            if not shares or sum(shares) > MOST_MEMORY:
                raise Lost("memory")

    def end(self) -> None:
        measured(self.family(), psutil.Process.kill)


def hard_limits(confinement: Confinement) -> dict[str, int]:
    """Those that the system enforces, even between two looks at the process."""
    limits = {"RLIMIT_AS": 4 * MOST_MEMORY, "RLIMIT_FSIZE": MOST_DISK, "RLIMIT_CORE": 0}
    if confinement.is_confined:  # or the instructor's own processes would count
        limits["RLIMIT_NPROC"] = MOST_PROCESSES
    if confinement.changes_user:
        limits["user"] = next(SPARE_USERS)
    return limits


def watchdog(group: int) -> "subprocess.Popen[bytes]":
    """It kills the group when its input closes, as that does however we end."""
    script = f"read _; kill -s KILL -- -{group}"
    return subprocess.Popen(
        ["/bin/sh", "-c", script], stdin=PIPE, stderr=DEVNULL, start_new_session=True
    )


@contextmanager
def new_process(confinement: Confinement, folder: str | None) -> Iterator[Process]:
    """It works in an empty folder, unless it is given one."""
    limits = hard_limits(confinement)
    python = [sys.executable, "-c", INSIDE, json.dumps(limits)]
    with ExitStack() as stack:
        home = stack.enter_context(TemporaryDirectory(ignore_cleanup_errors=True))
        if confinement.changes_user:
            os.chown(home, limits["user"], limits["user"])
        child = subprocess.Popen(
            [*confinement.bubblewrap, *python],
            stdin=PIPE,
            stdout=PIPE,
            stderr=DEVNULL,
            cwd=folder or home,
            env=confinement.environment(home),
            start_new_session=True,
        )
        stack.callback(child.wait)
        if os.name == "posix":
            stack.enter_context(watchdog(child.pid))
        process = Process(child)
        stack.callback(process.end)
        yield process
