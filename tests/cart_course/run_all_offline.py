"""Run All, as JupyterLite does when its other host is blocked. test_in_lite runs this.

It reads a list of notebooks as JSON, each a list of cells' code, and prints what each
cell showed.
"""

import json
import sys

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from traitlets.config import Config

from cart_course.notebook import in_lite
from cart_course.notebook.missing import LIBRARIES


def run(shell, code):
    shell.errors = []
    with capture_output() as shown:
        shell.run_cell(code, store_history=True)
    texts = [output.data["text/plain"] for output in shown.outputs]
    return {
        "text": shown.stdout + "".join(texts),
        "warning": shown.stderr,
        "is_run": in_lite.NOT_RUN_MARK not in [out.metadata for out in shown.outputs],
        "errors": shell.errors,
    }


def run_all(shell, cells):
    shell.reset()
    shell.offline.lost.clear()
    shell.offline.has_advised = False
    return [run(shell, code) for code in cells]


class ShowValue(DisplayHook):
    def __call__(self, value=None):
        if value is not None:
            self.shell.display_pub.publish(self.compute_format_data(value)[0])


class Shell(InteractiveShell):
    def _showtraceback(self, kind, error, lines):
        self.errors.append(repr(error))


if __name__ == "__main__":
    sys.modules.update(dict.fromkeys(LIBRARIES))  # so that to import them fails
    config = Config(HistoryManager={"enabled": False})
    shell = Shell.instance(config=config, displayhook_class=ShowValue)
    in_lite.set_up(shell, "the help page", sees_files=True)
    print(json.dumps([run_all(shell, cells) for cells in json.load(sys.stdin)]))
