"""What a submission can reach, tried on files and a server that these tests set up."""

import os
import socket
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from answers import MANAGE
from students import Notebook, save

from instructors._kit.grading import marking
from instructors._kit.marker import confinement
from instructors._kit.marker.confinement import Confinement, best_confinement
from instructors._kit.marker.process import Lost, new_process

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs bubblewrap")


@pytest.fixture(scope="module", params=["the best way", "in a user namespace"])
def way(request):
    best = best_confinement()
    if best.why_not and "CI" not in os.environ:
        pytest.skip(best.why_not)
    assert not best.why_not
    if request.param == "the best way":
        return best
    if not best.changes_user:
        pytest.skip("that is the best way, for all but root")
    return confinement.ways_to_confine(best.bubblewrap[0])[-1]


def accident(process, code):
    try:
        reply = process.ask("run", code, 20)
    except Lost as how:
        return str(how)
    return reply.get("accident") or reply.get("error")


def test_it_sees_no_file_network_secret_or_process_of_ours(way, tmp_path, monkeypatch):
    (roster := tmp_path / "roster.csv").write_text("Ada")
    monkeypatch.setenv("A_PASSWORD", "quince")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = server.getsockname()
        attempts = {
            f"open({str(roster)!r})": "file",
            f"open({str(MANAGE)!r})": "file",
            f"import socket; socket.create_connection({address})": "network",
            "import os; os.environ['A_PASSWORD']": "KeyError",
            f"import os; os.kill({os.getpid()}, 0)": "ProcessLookupError",
        }
        with new_process(way, None) as process:
            assert {code: accident(process, code) for code in attempts} == attempts
            writing = f"open({str(confinement.LIBRARY / 'plain.py')!r}, 'a')"
            assert accident(process, writing) == "file"
            assert accident(process, "open('left.txt', 'w').write('mine')") is None
            with new_process(way, None) as other:
                assert accident(other, "open('/tmp/left.txt')") == "file"
        # Each attempt works with no confinement, so none fails for another reason.
        with new_process(Confinement(), None) as process:
            assert not any(accident(process, code) for code in attempts)


def test_disk_and_processes_are_capped(way):
    files = "for i in range(30): open(f'{}/{{i}}', 'wb').write(bytes(10**7))"
    many = (
        "import subprocess, time\nfor _ in range(99): subprocess.Popen(['sleep', '9'])"
    )
    with new_process(way, None) as process:
        for folder in ("/tmp", "/dev/shm"):
            assert accident(process, files.format(folder)) == "disk"
        for folder in ("/", "/dev"):
            assert accident(process, files.format(folder)) == "file"
        assert accident(process, f"{many}\ntime.sleep(1)") == "processes"
        family = process.family()
    assert not still_running(family)


def still_running(processes):
    _, alive = psutil.wait_procs(processes, timeout=1)
    running = []
    for process in alive:
        with suppress(psutil.NoSuchProcess):
            running += [process] if process.status() != psutil.STATUS_ZOMBIE else []
    return running


def test_with_no_bubblewrap_nothing_runs_unless_asked(grade, monkeypatch, out):
    monkeypatch.setattr(marking, "best_confinement", best_confinement.__wrapped__)
    monkeypatch.setenv("PATH", "")
    files, ran = {"a.ipynb": Notebook(1)}, []
    with monkeypatch.context() as patch:
        patch.setattr(marking, "run", lambda *given: ran.append(given))
        with pytest.raises(SystemExit, match="(?s)is not installed.*--unconfined"):
            grade(files)
    assert not ran and not (out / "grades.csv").exists()

    summary = grade(files, None, "--unconfined")
    assert "Running 1 submissions, unconfined" in summary and "mean is 10" in summary


def test_a_bubblewrap_that_is_refused_is_quoted(tmp_path, monkeypatch):
    save({"bwrap": "#!/bin/sh\necho 'bwrap: no permission' >&2; exit 1"}, tmp_path)
    (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(confinement, "compile_libraries", lambda: None)
    why_not = best_confinement.__wrapped__().why_not
    assert why_not == "bubblewrap does not work here (bwrap: no permission)"


KILLED = """
import sys
from instructors._kit.marker.confinement import Confinement
from instructors._kit.marker.process import new_process
with new_process({way!r}, None) as process:
    process.ask("run", "import subprocess; subprocess.Popen(['sleep', '99'])", 20)
    print(flush=True)
    process.ask("run", "9**9**9", 99)  # which no other thread can interrupt
"""


@pytest.mark.parametrize("is_confined", [True, False])
def test_killing_the_marker_ends_all_that_it_started(is_confined):
    way = best_confinement() if is_confined else Confinement()
    command = [sys.executable, "-c", KILLED.format(way=way)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, cwd=MANAGE.parents[1]
    ) as job:
        job.stdout.readline()
        started = psutil.Process(job.pid).children(recursive=True)
        job.kill()
    assert len(started) >= 3 and not still_running(started)
