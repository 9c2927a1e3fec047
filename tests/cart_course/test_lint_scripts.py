"""The linter of scripts forgives shared names, and nothing else."""

from cart_course.authoring.lint_scripts import lint
from cart_course.manifest import HERE


def test_a_misspelt_name_is_found_in_a_module_and_in_a_figure(tmp_path):
    (figure := tmp_path / "chapters/mine/figure.js").parent.mkdir(parents=True)
    figure.write_text("document.body.append(INK, data, INKK);\n")
    (module := tmp_path / "module.js").write_text("export const a = INK == 1;\n")
    faults = lint("--config", HERE / "deno.json", figure, module)
    assert sorted(fault.partition(": ")[2] for fault in faults) == [
        "INK is not defined",
        "INKK is not defined",
        "expected '===' and instead saw '=='.",
    ]
