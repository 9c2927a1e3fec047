"""The notebooks' rich outputs in an exported page, and in imitations of two hosts.

Real JupyterLab is in test_jupyterlab.py, and real VS Code in tests/other_browsers.
"""

import base64
import html
import io

import numpy as np
import pytest
from nbconvert import HTMLExporter
from nbformat import from_dict
from nbformat.v4 import new_code_cell, new_notebook, new_output
from PIL import Image
from playwright.sync_api import expect

import cart
from cart.course import check, explore, show_source, table
from cart_course.my_forest import pictures
from cart_course.notebook.explore import STATES
from cart_course.notebook.folding import fold

NAMES = [*STATES, "threshold", "impurity"]  # so two of them are there twice
PAGE = '<!doctype html><meta charset="utf-8">'

# What VS Code 1.114 does with an output: it puts the HTML in an element, and then runs
# a copy of each script at the end of that element.
AS_VS_CODE = """outputs => {
    document.body.replaceChildren();
    for (const html of outputs) {
        const output = document.body.appendChild(document.createElement("div"));
        output.innerHTML = html;
        for (const {text} of output.querySelectorAll("script")) {
            const copy = Object.assign(document.createElement("script"), {text});
            output.appendChild(copy).remove();
        }
    }
}"""
# A figure works if it is styled, has one live frame and no still, and if a press on its
# buttons changes what it says, and what no other figure says.
BROKEN = """figures => figures.filter(figure => {
    const said = () => figures.map(f => f.querySelector("[role=status]")?.textContent);
    const before = said(), frames = figure.querySelectorAll(".cart-live, .cart-still");
    figure.querySelector("[aria-label$=more], .cart-next")?.click();
    const changed = figures.filter((_, i) => said()[i] !== before[i]);
    return frames.length !== 1 || getComputedStyle(frames[0]).borderRadius !== "8px"
        || changed.length !== 1 || changed[0] !== figure;
}).map(figure => figure.dataset.figure)"""


def check_figures(host, count):
    figures = host.locator(".cart-figure")
    assert figures.count() == count
    assert figures.evaluate_all(BROKEN) == []


def is_dark(host):
    paper = host.locator(".cart-live").first.evaluate(
        "frame => getComputedStyle(frame).backgroundColor"
    )
    return paper != "rgb(255, 255, 255)"


@pytest.fixture
def open_page(load, tmp_path):
    def open_page(text):
        (tmp_path / "host.html").write_text(text, encoding="utf-8")
        return load(tmp_path / "host.html")

    return open_page


def test_figures_in_vs_codes_way_of_running_scripts(open_page):
    page, outputs = open_page(PAGE), [explore(name).rich for name in NAMES]
    page.evaluate(AS_VS_CODE, outputs)
    check_figures(page, len(NAMES))
    page.evaluate(AS_VS_CODE, ["".join(outputs[-3:] * 2)])  # six in one output
    check_figures(page, 6)
    assert page.evaluate("sessionStorage.length") == 0

    themes = ["light", "high-contrast-light", "dark", "high-contrast"]
    for theme in themes:
        page.evaluate(f"document.body.dataset.vscodeThemeKind = 'vscode-{theme}'")
        assert is_dark(page) == ("light" not in theme)


def test_a_figure_keeps_its_own_keys_from_vs_code_but_not_the_shortcuts(open_page):
    page = open_page(PAGE)
    page.evaluate(AS_VS_CODE, [explore("impurity").rich])
    page.evaluate("heard = []; addEventListener('keydown', e => heard.push(e.key))")
    for key in ["Enter", "Space", "ArrowRight", "Escape", "Control+s"]:
        page.get_by_role("button", name="Next").press(key)
    expect(page.locator(".cart-live")).to_contain_text("Step 4 of")
    assert page.evaluate("heard") == ["Escape", "Control", "s"]


def test_a_long_reply_stays_in_view(open_page):
    reply = check("write-entropy", lambda y: "<b>no</b>")
    page = open_page(f'{PAGE}<body style="width: 300px">{reply._repr_html_()}')
    assert page.locator("body").inner_text() == reply.message
    assert page.locator("body").evaluate("body => body.scrollWidth") == 300


def test_figures_in_frames_of_their_own_that_may_store_nothing_as_in_colab(open_page):
    outputs = [f'<html theme="dark">{explore(name).rich}' for name in NAMES[-3:]]
    frames = (
        f'<iframe sandbox="allow-scripts" srcdoc="{html.escape(output)}"></iframe>'
        for output in outputs
    )
    page = open_page(PAGE + "".join(frames))
    assert len(page.main_frame.child_frames) == 3
    for frame in page.main_frame.child_frames:
        check_figures(frame, 1)
        assert is_dark(frame)


def test_figures_in_a_page_that_was_saved_while_they_ran(open_page):
    page = open_page(PAGE + 2 * explore("impurity").rich)
    check_figures(open_page(page.content()), 2)


def output_of(shown):
    return new_output("display_data", shown._repr_mimebundle_())


def folded_result():
    Image.fromarray(np.eye(80, dtype=bool)).save(png := io.BytesIO(), "png")
    data = {"image/png": base64.b64encode(png.getvalue()).decode()}
    plot = new_output("display_data", data, metadata={"image/png": {"width": 40}})
    printed = new_output("stream", text="<b> costs $1 or $2\n")
    return from_dict(fold([printed, plot, output_of(table([["hidden"]]))]))


@pytest.mark.parametrize(("template", "theme"), [("lab", "dark"), ("classic", "light")])
def test_a_page_that_nbconvert_exported(open_page, template, theme):
    outputs = [
        *(output_of(explore(name)) for name in NAMES),
        output_of(table([["shown"]])),
        output_of(show_source(cart.plain.majority)),
        new_output("display_data", {"text/html": pictures.entropy()._repr_html_()}),
        folded_result(),
    ]
    notebook = new_notebook(cells=[new_code_cell(outputs=[one]) for one in outputs])
    # Its page would fetch these from other hosts.
    scripts = dict.fromkeys(["require_js_url", "mathjax_url", "jquery_url"], "data:,")
    scripts["mermaid_js_url"] = "data:text/javascript,export default {initialize() {}}"
    exporter = HTMLExporter(template_name=template, theme=theme, **scripts)
    page = open_page(exporter.from_notebook_node(notebook)[0])

    check_figures(page, len(NAMES))
    assert is_dark(page) == (theme == "dark")
    expect(page.get_by_role("cell", name="shown")).to_be_visible()
    expect(page.locator("pre", has_text="def majority")).to_be_visible()
    assert page.get_by_alt_text("Your entropy").evaluate("i => i.naturalWidth") > 0
    result = [
        page.get_by_text("<b> costs $1 or $2"),
        page.get_by_alt_text("A plot"),
        page.get_by_role("cell", name="hidden"),
    ]
    assert not any(part.is_visible() for part in result)
    page.get_by_text("Show the output").click()
    assert all(part.is_visible() for part in result)
    assert result[1].bounding_box()["width"] == 40
