"""The form in which an exercise is answered, made from the notebook's own cells."""

import json
import re
from dataclasses import dataclass
from html import escape
from typing import Any, NamedTuple

from ..notebook.checking import Verdict, judge, verdict_for
from ..notebook.values import NUMBERS

STATEMENT = re.compile(r"### (Exercise \d+): .+\n\n\*([\w ]+),")
BLANK = re.compile(r'^check\("[\w-]+", [(., )]+\)\Z', re.MULTILINE)  # only dots
# Every symbol that the solutions need, since a phone's keyboard hides them. They make
# three rows of seven keys.
SYMBOLS = "()[]{}:" + "=<>+-*/" + '.,_"~!%'


class Form(NamedTuple):
    name: str  # under which its answer is kept
    kind: str
    title: str
    field: str  # as HTML
    blank: list[str]  # its answer before the learner has begun
    replies: dict[str, Any] | None = None  # if the page can judge it with no Python
    printed: str = ""


@dataclass
class Exercise:
    name: str
    title: str
    kind: str  # such as "By hand" or "Implement"
    statement: str
    cell: Any

    def forms(self) -> list[Form]:
        """Boxes or options if the answer is a value, and otherwise an editor."""
        name, title, code = self.name, self.title, self.cell.source
        if self.kind == "Run":
            return [Form(f"{name}/trial", "trial", title, editor(code, title), [code])]
        if self.kind == "Put in order":
            signature, *lines = code.split('"""')[1].strip().splitlines()
            return [Form(name, "order", title, tiles(signature, lines), [])]
        blank = BLANK.search(code)
        if not blank or self.kind not in ("By hand", "Predict"):
            return [Form(name, "code", title, editor(code, title), [code])]
        if not (set_up := code[: blank.start()].strip()):
            return [self.value_form()]
        names = f"{name}/trial", "trial", f"{title}, trial"
        trial = Form(
            *names, editor(f"{set_up}\n", title), [set_up], None, self.printed()
        )
        return [trial, self.value_form()]

    def value_form(self) -> Form:
        name, title = self.name, self.title
        if words := re.findall(r'`"(.+?)"`', self.statement.split("<details")[0]):
            verdicts = to_choices(name, words)
            return Form(name, "choice", title, options(words), [""], verdicts)
        labels = self.cell.metadata.get("answer_labels", ["Your answer"])
        blank, verdicts = [""] * len(labels), to_numbers(name)
        return Form(name, "number", title, boxes(labels), blank, verdicts)

    def printed(self) -> str:
        """What the cell prints before it is answered."""
        return "".join(o.text for o in self.cell.outputs if o.output_type == "stream")


def exercises_in(notebook: Any) -> dict[str, Exercise]:
    """The checked exercises, by the ids of their cells."""
    found, heading = {}, None
    for cell in notebook.cells:
        heading = STATEMENT.match(cell.source) or heading
        if heading and (name := cell.metadata.get("nbgrader", {}).get("grade_id")):
            title, kind = heading.groups()
            found[cell.id] = Exercise(name, title, kind, heading.string, cell)
    return found


def boxes(labels: list[str]) -> str:
    return "".join(
        f'<label class="exercise-number">{escape(label)} <input inputmode="decimal" '
        'enterkeyhint="go" spellcheck="false"></label>'
        for label in labels
    )


def options(words: list[str]) -> str:
    choices = "".join(
        f'<label><input type="radio" name="choice" value="{w}"> {w}</label>'
        for w in map(escape, words)
    )
    return f"<fieldset><legend>Your answer</legend>{choices}</fieldset>"


def tiles(signature: str, lines: list[str]) -> str:
    """The lines to choose from, which order.js turns into buttons."""
    items = "".join(f"<li>{escape(line)}</li>" for line in lines)
    return (
        f'<div class="order-signature">{escape(signature)}</div>'
        '<ol class="order-program" aria-label="Your lines"></ol>'
        '<p class="order-help">Tap a line to add it, or to take it out again.</p>'
        f'<ul class="order-pool" aria-label="Lines to choose from">{items}</ul>'
    )


def editor(code: str, title: str) -> str:
    """A plain box, which the editor replaces when it is about to come into view."""
    keys = [
        ("indent", "Indent", "Indent"),
        ("outdent", "Outdent", "Outdent"),
        ("undo", "Undo", "Undo"),
        ("redo", "Redo", "Redo"),
    ]
    keys += [("type", f"Type {symbol}", symbol) for symbol in map(escape, SYMBOLS)]
    buttons = "".join(
        f'<button type="button" data-key="{key}" aria-label="{label}" title="{label}" '
        f'tabindex="-1">{face}</button>'
        for key, label, face in keys
    )
    rows = code.count("\n") + 1
    return (
        f'<div class="exercise-editor"><textarea rows="{rows}" spellcheck="false" '
        f'autocapitalize="off" aria-label="Code for {title}">{escape(code)}</textarea>'
        f'<div class="exercise-keys">{buttons}</div></div>'
    )


def as_html(form: Form, needs: list[dict[str, Any]] | None = None) -> str:
    """A step of the learner's forest has a list of the earlier ones that it runs on."""
    name, kind, title, field, _, verdicts, printed = form
    if verdicts:
        start = f'class="exercise-form" data-replies="{escape(json.dumps(verdicts))}"'
    else:
        start = 'class="exercise-form needs-python"'
    whose = '<p class="step-whose"></p>' if needs else ""
    figure = "" if needs is None else '<figure class="step-figure"></figure>'
    start += f' data-needs="{escape(json.dumps(needs))}"' if needs else ""
    verb = "Run" if kind == "trial" else "Check"
    tip = "Shift and Enter runs the code. Esc and then Tab leaves the editor."
    return f"""\
<form {start} data-name="{name}" data-kind="{kind}" aria-label="{title}" \
autocomplete="off">
{whose}{field}
<div class="exercise-buttons">
<button class="exercise-check">{verb}</button>
<button type="button" class="exercise-stop" hidden>Stop</button>
<span class="exercise-solved" hidden>✓ Solved</span>
{f'<span class="exercise-tip">{tip}</span>' * (kind in ("code", "trial"))}
<button type="button" class="exercise-reset">Start again</button>
</div>
<div class="exercise-result">
<progress max="1" aria-label="Loading Python" hidden></progress>
<div class="exercise-reply" role="status"></div>
<pre class="exercise-output" tabindex="0" role="group" aria-label="Printed output">\
{escape(printed)}</pre>{figure}
</div>
</form>"""


# The replies to numbers and choices, taken from the checks, for values.js.


def as_json(verdict: Verdict) -> dict[str, Any]:
    return {"reply": verdict.message, "isCorrect": verdict.is_correct}


def to_choices(exercise: str, words: list[str]) -> dict[str, Any]:
    return {word: as_json(judge(exercise, word)) for word in words}


def to_numbers(exercise: str) -> dict[str, Any]:
    if exercise not in NUMBERS:
        raise ValueError(f"{exercise} asks for a number, so its check needs @numeric.")
    number = NUMBERS[exercise]()
    rules = [
        {"low": low, "high": high, "verdict": as_json(verdict_for(reason))}
        for low, high, reason in number.rules
    ]
    return {"rules": rules, "otherwise": as_json(verdict_for(number.otherwise))}
