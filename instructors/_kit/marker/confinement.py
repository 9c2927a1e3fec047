"""What a student's Python can reach. docs/grading.md says what that prevents."""

import os
import shutil
import site
import subprocess
import sys
from dataclasses import dataclass
from functools import cache
from itertools import count
from pathlib import Path

import cart

MOST_DISK = 100 * 10**6  # bytes
LIBRARY = Path(cart.__file__).resolve().parent
ENVIRONMENT = {
    "NBGRADER_EXECUTION": "autograde",  # which tells a notebook's last cell to rest
    "MPLBACKEND": "agg",
    "PYTHONUTF8": "1",
    # Each submission has one core.
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "LOKY_MAX_CPU_COUNT": "1",
    "MALLOC_ARENA_MAX": "1",
    # A leftover `pip install` must not change the libraries for everyone else.
    "PIP_DRY_RUN": "1",
    "PIP_NO_INDEX": "1",
}
# Numbers that no account has. Each run takes its own, as processes are counted by user.
SPARE_USERS = (61_000 + n % 4000 for n in count(os.getpid() * 64))
USUAL_IMPORTS = """
import IPython.core.interactiveshell, cart.plot, matplotlib.pyplot, pandas
import cart.datasets, sklearn.ensemble, sklearn.inspection, sklearn.pipeline
cart.ForestClassifier"""


@dataclass(frozen=True)
class Confinement:
    bubblewrap: tuple[str, ...] = ()  # the start of a command
    changes_user: bool = False  # which only root can do
    why_not: str = ""  # if bubblewrap was wanted, and cannot be had

    @property
    def is_confined(self) -> bool:
        return bool(self.bubblewrap) or self.changes_user

    def environment(self, home: str) -> dict[str, str]:
        if not self.is_confined:
            return os.environ | ENVIRONMENT | {"IPYTHONDIR": home}
        home = "/tmp" if self.bubblewrap else home
        return ENVIRONMENT | {
            "HOME": home,
            "TMPDIR": home,
            "PATH": f"{Path(sys.executable).parent}:/usr/bin:/bin",
            "PYTHONPATH": os.pathsep.join([str(LIBRARY.parent), *user_packages()]),
        }


def user_packages() -> list[str]:
    return [site.getusersitepackages()] if site.ENABLE_USER_SITE else []


def links_to_python() -> list[Path]:
    """An environment's Python is a link, which may lead through other links."""
    links = [Path(sys.executable)]
    while links[-1].is_symlink():
        links.append(links[-1].parent / links[-1].readlink())
    return links


def readable() -> list[Path]:
    """Programs and libraries. A prefix is never shown whole, as it could be a home."""
    interpreter = Path(sys.executable).resolve().parents[1]
    prefixes = {"/", "/usr", sys.base_prefix, sys.prefix, str(interpreter)}
    names = ["bin", "lib", "lib64", "pyvenv.cfg"]
    paths = [Path(prefix, name) for prefix in sorted(prefixes) for name in names]
    paths += [Path("/etc/ld.so.cache"), Path("/etc/alternatives"), LIBRARY]
    paths += [LIBRARY.with_name("cart_course")]  # which `cart.course` imports
    paths += [p for p in links_to_python() if not any(map(p.is_relative_to, paths))]
    return [path for path in [*paths, *map(Path, user_packages())] if path.exists()]


def file_system() -> list[str]:
    options = ["--proc", "/proc", "--dev", "/dev"]
    for scratch in ("/tmp", "/dev/shm"):
        options += ["--perms", "1777", "--size", str(MOST_DISK), "--tmpfs", scratch]
    for path in readable():
        options += ["--dir", str(path.parent), "--ro-bind", str(path), str(path)]
    return [*options, "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", "/tmp"]


def ways_to_confine(program: str) -> list[Confinement]:
    start = (program, "--die-with-parent", "--cap-drop", "ALL", *file_system())
    in_namespace = Confinement(
        (*start, "--unshare-all", "--unshare-user", "--disable-userns")
    )
    if os.geteuid() != 0:
        return [in_namespace]
    # Linux never limits root's processes, even in a namespace. So root becomes another.
    apart = [f"--unshare-{kind}" for kind in ("ipc", "net", "pid", "uts")]
    rights = ["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]
    return [Confinement((*start, *apart, *rights), changes_user=True), in_namespace]


def failure_of(way: Confinement) -> str:
    """The last line of the error, if the libraries cannot be used in this way."""
    change = f"import os; os.setuid({next(SPARE_USERS)}); " if way.changes_user else ""
    command = [*way.bubblewrap, sys.executable, "-c", f"{change}import IPython, cart"]
    done = subprocess.run(
        command, env=way.environment(""), capture_output=True, text=True
    )
    lines = done.stderr.strip().splitlines() or ["it stopped"]
    return lines[-1] if done.returncode else ""


def compile_libraries() -> None:
    """A confined Python cannot save bytecode, so it would compile them every time."""
    environment = os.environ | ENVIRONMENT | {"PYTHONDONTWRITEBYTECODE": ""}
    command = [sys.executable, "-c", USUAL_IMPORTS]
    subprocess.run(command, env=environment, cwd=LIBRARY.parent, capture_output=True)


@cache
def best_confinement() -> Confinement:
    if sys.platform != "linux":
        return Confinement(why_not="bubblewrap runs only on Linux")
    if not (program := shutil.which("bwrap")):
        return Confinement(why_not="bubblewrap is not installed")
    compile_libraries()
    for way in ways_to_confine(program):
        if not (failure := failure_of(way)):
            return way
    return Confinement(why_not=f"bubblewrap does not work here ({failure})")
