"""Run a notebook's statements and its tests.

A test earns its points only if it is seen to pass. A statement that fails is skipped.
If one hangs or kills Python, the run starts again without it.
"""

from dataclasses import dataclass, field

from .assignment import Cell, Notebook, mark_of, stage_of
from .confinement import MOST_DISK, Confinement
from .process import MOST_MEMORY, MOST_PROCESSES, Lost, Process, new_process
from .statements import Statement, statements_of

SET_UP_SECONDS = 300  # that cell is ours, and has the libraries to import
MOST_RESTARTS = 30
MOST_SKIPS_NOTED = 5
NOT_ATTEMPTED = "This stage was not attempted."
# All that can cost points, apart from a wrong answer. Each ends a sentence.
ACCIDENTS = {
    "time": "was stopped after {seconds} seconds",
    "memory": f"needed more than {MOST_MEMORY / 10**9:g} GB of memory",
    "processes": f"started more than {MOST_PROCESSES} processes or threads",
    "disk": f"wrote more than {MOST_DISK // 10**6} MB of files",
    "crash": "made Python stop",
    "exit": "calls exit()",
    "package": "needs the package {name}, which the marker does not have",
    "input": "asks for typed input, and nobody is there to give it",
    "file": "uses a file or folder that the marker does not have",
    "network": "uses the network, which the marker cannot reach",
    "name": "uses the name {name}, which is not defined",
    "undefined": "does not define {name}",
    "stub": "still raises NotImplementedError",
    "library": "hands its work to a library",
    "syntax": "has a syntax error",
}
Reply = dict[str, str]


class CannotRun(Exception):
    """Why a notebook gets no mark."""


@dataclass
class Result:
    points: dict[str, float]  # by test
    failures: dict[str, str]  # a sentence for each test or answer that failed
    notes: list[str]  # for both the student and the instructor
    unanswered: list[str] = field(default_factory=list)  # stages
    ran_out_of_time: bool = False

    @property
    def score(self) -> float:
        return sum(self.points.values())


def name_of(cell: Cell) -> str:
    return mark_of(cell).get("grade_id", "")


def is_test(cell: Cell) -> bool:
    return bool(mark_of(cell).get("grade"))


def is_set_up(cell: Cell) -> bool:
    return name_of(cell).endswith("-setup")


class Run:
    def __init__(self, notebook: Notebook, seconds: int) -> None:
        self.cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
        self.tests = [*filter(is_test, self.cells)]
        self.seconds = seconds
        self.statements = {
            place: statements_of(cell.source)
            for place, cell in enumerate(self.cells)
            if not is_test(cell) and not is_set_up(cell)
        }
        self.verdicts: dict[str, Reply] = {}  # by test. An empty one is a pass
        self.skipped: dict[tuple[int, Statement], Reply] = {}  # by the cell's place
        self.fatal: set[object] = set()  # keys of those two that are not tried again

    def attempt(self, process: Process) -> None:
        """Run the notebook from the top, or as far as code that loses the process."""
        for cell in filter(is_set_up, self.cells):
            self.set_up(process, cell)
        for place, cell in enumerate(self.cells):
            if is_test(cell):
                self.test(process, cell)
            for statement in self.statements.get(place, []):
                self.execute(process, place, statement)
        # An answer, or a helper that it needs, may stand below its tests.
        for cell in self.tests:
            self.test(process, cell)

    def set_up(self, process: Process, cell: Cell) -> None:
        try:
            reply = process.ask("set_up", cell.source, SET_UP_SECONDS)
        except Lost as how:
            reply = {"accident": str(how)}
        if reply:
            raise CannotRun(f"the marker's own set-up {self.words_for(reply)}")

    def execute(self, process: Process, place: int, statement: Statement) -> None:
        key = place, statement
        if not statement.is_valid:
            self.skipped[key] = {"error": "SyntaxError", "accident": "syntax"}
        elif key not in self.fatal:
            try:
                if reply := process.ask("run", statement.code, self.seconds):
                    self.skipped[key] = reply
            except Lost as how:
                self.skipped[key] = {"accident": str(how)}
                self.fatal.add(key)
                raise

    def test(self, process: Process, cell: Cell) -> None:
        name = name_of(cell)
        if name in self.fatal or self.verdicts.get(name) == {}:
            return
        try:
            self.verdicts[name] = process.ask("test", cell.source, self.seconds)
        except Lost as how:
            self.verdicts[name] = {"accident": str(how)}
            self.fatal.add(name)
            raise

    def words_for(self, reply: Reply) -> str:
        words = ACCIDENTS.get(reply.get("accident", ""), "raised {error}")
        name, error = reply.get("name", "")[:40], reply.get("error", "an error")[:40]
        return words.format(name=name, error=error, seconds=self.seconds)

    def is_unanswered(self, stage: str, verdict: Reply) -> bool:
        """Its cell is empty, and no other cell holds the name that a test wants."""
        answers = [c.source for c in self.cells if name_of(c) == f"{stage}-answer"]
        if verdict.get("accident") != "undefined" or "".join(answers).strip():
            return False
        statements = [s for cell in self.statements.values() for s in cell]
        starts = [statement.code.partition("(")[0] for statement in statements]
        name = verdict.get("name")
        return not any(f"def {name}" in s or f"{name} =" in s for s in starts)

    def notes_on_skips(self, failed_stages: set[str]) -> list[str]:
        """Leave out scratch work that is merely wrong, if it cannot have cost marks."""
        accidents = {verdict.get("accident") for verdict in self.verdicts.values()}
        may_matter = bool(failed_stages) and bool(accidents & {"name", "undefined"})
        notes = [
            f"the code at {statement.quoted} {self.words_for(reply)}, so it was skipped"
            for (place, statement), reply in self.skipped.items()
            if may_matter
            or reply.get("accident", "name") != "name"
            or stage_of(name_of(self.cells[place])) in failed_stages
        ]
        if (n_more := len(notes) - MOST_SKIPS_NOTED) > 0:
            notes[MOST_SKIPS_NOTED:] = [f"{n_more} more statements were skipped"]
        return notes

    def result(self) -> Result:
        result = Result({}, {}, [])
        for cell in self.tests:
            name, stage = name_of(cell), stage_of(name_of(cell))
            verdict = self.verdicts[name]
            result.points[name] = 0.0 if verdict else float(mark_of(cell)["points"])
            if self.is_unanswered(stage, verdict):
                result.failures[name] = NOT_ATTEMPTED
                result.unanswered.append(stage)
            elif verdict:
                words = self.words_for(verdict)
                result.failures[name] = verdict.get("sentence", f"Your code {words}.")
                if "accident" in verdict:
                    title = cell.metadata.get("stage", stage).lower()
                    result.notes.append(f"the answer to {title} {words}")
        failed_stages = {*map(stage_of, result.failures)} - {*result.unanswered}
        result.notes = [
            *dict.fromkeys(result.notes + self.notes_on_skips(failed_stages))
        ]
        result.unanswered = [*dict.fromkeys(result.unanswered)]
        replies = [*self.verdicts.values(), *self.skipped.values()]
        result.ran_out_of_time = {"accident": "time"} in replies
        return result


def run(
    notebook: Notebook,
    seconds: int,
    confinement: Confinement,
    folder: str | None = None,
) -> Result:
    this_run = Run(notebook, seconds)
    for _ in range(MOST_RESTARTS):
        with new_process(confinement, folder) as process:
            try:
                this_run.attempt(process)
            except Lost:
                continue
        return this_run.result()
    raise CannotRun(f"its code had to be stopped {MOST_RESTARTS} times")
