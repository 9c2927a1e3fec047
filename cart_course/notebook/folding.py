"""Fold a cell's output, so that a learner can predict it before they see it.

A notebook's own fold will not do. JupyterLab opens it whenever the cell runs, and
VS Code ignores it. So the fold is part of the output: a `<details>` element, which
needs no script and no trust. A cell asks for it by ending with `MARK`.
"""

import io
import re
import sys
from base64 import b64encode
from contextlib import ExitStack, redirect_stdout
from copy import deepcopy
from typing import Any

from .display import wrapped_text

MARK = "# This comment folds the cell's output."
KEY = "cart_folded"  # in the fold's metadata, for the outputs that it holds
SUMMARY = (
    '<summary style="cursor: pointer; display: list-item">Show the output</summary>'
)
PNG = re.compile(r'<img class="cart-plot" src="data:image/png;base64,([^"]*)"')

Output = dict[str, Any]  # as a notebook's file stores it


def text_of(output: Output) -> str:
    if output["output_type"] == "stream":
        return output["text"].rstrip("\n")
    return output["data"].get("text/plain", "")


def html_of(output: Output) -> str:
    data = output.get("data", {})
    if "image/png" in data:
        source = f"data:image/png;base64,{data['image/png']}"
        # A sharp plot has more pixels than it takes up on the screen.
        width = output["metadata"].get("image/png", {}).get("width")
        size = f' width="{width}"' if width else ""
        look = 'style="max-width: 100%; height: auto"'
        return f'<img class="cart-plot" src="{source}" alt="A plot"{size} {look}>'
    if "text/html" in data:
        return data["text/html"]
    return wrapped_text(text_of(output))


def fold(outputs: list[Output]) -> Output:
    """One output that holds all of these."""
    inside = "\n".join(f"<div>{html_of(output)}</div>" for output in outputs)
    data = {
        "text/html": f"<details>{SUMMARY}\n{inside}\n</details>",
        "text/plain": "\n".join(map(text_of, outputs)),
    }
    held = deepcopy(outputs)
    for output in held:
        if "image/png" in output.get("data", {}):
            output["data"]["image/png"] = ""  # it is large, and the HTML has it
    return {"output_type": "display_data", "data": data, "metadata": {KEY: held}}


def unfold(output: Output) -> list[Output]:
    """The outputs that went into a fold. Any other output stays as it is."""
    if KEY not in output.get("metadata", {}):
        return [output]
    held = deepcopy(output["metadata"][KEY])
    plots = [one for one in held if "image/png" in one.get("data", {})]
    for plot, png in zip(plots, PNG.findall(output["data"]["text/html"]), strict=True):
        plot["data"]["image/png"] = png
    return held


class Recorder(io.TextIOBase):
    """Keeps what a cell prints and shows, in order. It stands in for stdout."""

    def __init__(self) -> None:
        self.outputs: list[Output] = []

    def write(self, text: str) -> int:
        if not self.outputs or self.outputs[-1]["output_type"] != "stream":
            self.outputs.append({"output_type": "stream", "name": "stdout", "text": ""})
        self.outputs[-1]["text"] += text
        return len(text)

    def publish(self, data: Output, metadata: Output | None = None, **_: Any) -> None:
        if isinstance(png := data.get("image/png"), bytes):
            data = data | {"image/png": b64encode(png).decode()}
        shown = {"data": data, "metadata": metadata or {}}
        self.outputs.append({"output_type": "display_data", **shown})


class Folder:
    """Records each marked cell while it runs, and then shows the fold.

    Errors and warnings are not recorded, so they stay in view.
    """

    def __init__(self, shell: Any) -> None:
        self.shell, self.recorder, self.undo = shell, Recorder(), ExitStack()

    def replace(self, owner: Any, name: str, stand_in: Any) -> None:
        self.undo.callback(setattr, owner, name, getattr(owner, name))
        setattr(owner, name, stand_in)

    def before_cell(self, cell: Any) -> None:
        from IPython.display import display

        def show_last_line(value: Any) -> None:
            if value is not None:
                display(value)

        self.undo.close()  # a cell that awaits may end without telling us
        if MARK in cell.raw_cell.splitlines():
            self.recorder = Recorder()
            self.undo.enter_context(redirect_stdout(self.recorder))
            self.replace(self.shell.display_pub, "publish", self.recorder.publish)
            self.replace(self.shell.display_trap, "hook", show_last_line)
            # Being the last to ask, this comes after matplotlib has shown its plots.
            events = self.shell.events
            events.register("post_execute", self.after_cell)
            self.undo.callback(events.unregister, "post_execute", self.after_cell)

    def after_cell(self) -> None:
        self.undo.close()
        if self.recorder.outputs:
            folded = fold(self.recorder.outputs)
            self.shell.display_pub.publish(folded["data"], folded["metadata"])


def fold_marked_cells() -> None:
    """From now on, if this Python is a notebook's kernel."""
    shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
    if shell and not hasattr(shell, "cart_folder"):
        shell.cart_folder = Folder(shell)
        shell.events.register("pre_run_cell", shell.cart_folder.before_cell)
