"""Join the modules of `_static/practice` into one script, which runs from file://."""

from .packages import bundle
from .project import STATIC, Project


def build(project: Project) -> None:
    target = project.site / "_static/practice/bundle.js"
    own_address = "--define:import.meta.url=practiceScript"  # which start.js sets
    bundle(project, STATIC / "practice/main.js", target, "iife", own_address)
