"""Join the modules of `_static/practice` into one script, which runs from file://."""

from .play import bundle
from .project import STATIC, Project
from .runtime import fetch


def build(project: Project) -> None:
    fetch(packages := project.cache / "fetched")
    target = project.site / "_static/practice/bundle.js"
    own_address = "--define:import.meta.url=practiceScript"  # which start.js sets
    bundle(STATIC / "practice/main.js", target, "iife", packages, own_address)
