"""What the docs install has wheels for other computers. None of it is run here."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
UV = Path(sys.executable).with_name("uv")
# The workflow installs everything on the usual Windows and macOS. On Windows on ARM,
# Deno has no wheel, so the site and the grader need Python's x64 build.
CASES = [
    ("x86_64-apple-darwin", ["test"]),
    ("aarch64-pc-windows-msvc", ["lab", "oracles"]),
]


@pytest.mark.parametrize(("platform", "groups"), CASES)
def test_every_package_has_a_wheel(platform, groups, tmp_path):
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    (pins := tmp_path / "pins.txt").write_text("\n".join(x for x in lines if "==" in x))
    command = [
        UV,
        "pip",
        "compile",
        "pyproject.toml",
        "--only-binary=:all:",
        "-c",
        pins,
    ]
    command += [f"--group={group}" for group in groups]
    command += ["--python-platform", platform, "--python-version", "3.13"]
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
    done = subprocess.run(command, cwd=ROOT, env=variables, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()
