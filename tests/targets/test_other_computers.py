"""What the docs install has wheels for other computers. None of it is run here."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
UV = Path(sys.executable).with_name("uv")
WINDOWS_ON_ARM = "aarch64-pc-windows-msvc"
OTHERS = ["x86_64-pc-windows-msvc", "x86_64-apple-darwin", "aarch64-apple-darwin"]


def resolves(platform, group, folder):
    lines = (ROOT / "requirements.txt").read_text(encoding="utf-8").splitlines()
    (pins := folder / "pins.txt").write_text("\n".join(x for x in lines if "==" in x))
    command = [UV, "pip", "compile", "pyproject.toml", "--group", group, "-c", pins]
    command += ["--python-platform", platform, "--python-version", "3.13"]
    command += ["--only-binary", ":all:"]
    variables = os.environ | {"MACOSX_DEPLOYMENT_TARGET": "14.0"}
    return subprocess.run(command, cwd=ROOT, env=variables).returncode == 0


@pytest.mark.parametrize("platform", OTHERS)
def test_everything_that_the_tests_need(platform, tmp_path):
    assert resolves(platform, "test", tmp_path)


def test_windows_on_arm_can_run_the_chapters_and_needs_the_x64_python_to_build(
    tmp_path,
):
    assert resolves(WINDOWS_ON_ARM, "lab", tmp_path)
    assert resolves(WINDOWS_ON_ARM, "oracles", tmp_path)
    assert not resolves(WINDOWS_ON_ARM, "site", tmp_path), "Tell the README the news."
