# Check the saved notebook. You need not read or change this cell.
def check_before_handing_in(title: str, n_stages: int) -> None:
    import contextlib
    import io
    import json
    import os
    import re
    import sys
    import tempfile
    import time
    from pathlib import Path

    if "NBGRADER_EXECUTION" in os.environ:
        return
    heading = f"# {title}".encode()
    saved = [path for path in Path().glob("*.ipynb") if heading in path.read_bytes()]
    if not saved:
        print("I cannot see the saved notebook, with its title, in this folder.")
        print("Restart the kernel and run every cell instead. Hand in the .ipynb file.")
        return
    path = max(saved, key=lambda path: path.stat().st_mtime)
    minutes = (time.time() - path.stat().st_mtime) / 60
    print(f"Checking {path.name}, which was saved {minutes:.0f} minutes ago.")
    cells = json.loads(path.read_bytes())["cells"]

    def no_keyboard(*_: object) -> str:
        raise RuntimeError("nobody will be there to answer input()")

    names = {"__name__": "__main__", "input": no_keyboard}
    names |= {"exit": sys.exit, "quit": sys.exit, "display": print}
    installed = {"cart", "joblib", "matplotlib", "numpy", "pandas", "scipy", "sklearn"}
    installed |= {"IPython", *sys.stdlib_module_names}
    problems, where, n_tests = [], "The set-up", 0

    def run(code: str) -> str:
        """Run a cell in an empty folder, and say how it failed, if it did."""
        code = re.sub(r"(?m)^(\s*)(%%?|!)[a-z].*", r"\1pass", code)
        with tempfile.TemporaryDirectory() as empty, contextlib.chdir(empty):
            try:
                with contextlib.redirect_stdout(io.StringIO()):
                    exec(code, names)
            except NotImplementedError:
                return "it is not answered yet."
            except FileNotFoundError:
                return "it reads a file, and the marker has only this notebook."
            except (Exception, SystemExit) as error:
                return f"it stops with {type(error).__name__}: {error}"
        return ""

    for cell in cells:
        text = "".join(cell["source"])
        name = cell.get("metadata", {}).get("nbgrader", {}).get("grade_id")
        name = name or cell.get("id", "")
        if cell["cell_type"] != "code":
            where = stage[1] if (stage := re.match(r"## (Stage \d+)", text)) else where
            if name.endswith("-answer"):
                problems.append(f"{where}: its answer cell is no longer a code cell.")
        elif "def check_before_handing_in" not in text:
            n_tests += name.endswith("-visible")
            start = time.time()
            if failure := run(text):
                problems.append(f"{where}: {failure}")
            if time.time() - start > 20:
                problems.append(f"{where}: a cell is so slow that it may be stopped.")
            found = re.findall(r"(?m)^\s*(?:import (\w+)|from (\w+)\S* import)", text)
            for package in sorted({a or b for a, b in found} - installed):
                problems.append(f"{where}: the marker may not have {package}.")
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")  # or the figures would be drawn again below the verdict
    if n_tests < n_stages:
        problems.append("Some tests are deleted or unnamed, so I may have missed them.")
    print(*dict.fromkeys(problems), sep="\n", end="\n" * bool(problems))
    if problems:
        print("Fix what you can. Each stage that works is marked in any case.")
    else:
        print(f"Every cell runs, and the visible tests pass. Hand in {path.name}.")
