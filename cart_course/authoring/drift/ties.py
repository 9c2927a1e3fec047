"""Tie each quoted number, by its place in its sentence, to the output that it is from.

A tie holds the value that was quoted, and every place that printed it at the time. So
there are two ways for them to differ later. If the output has changed, the new value is
written into the sentence. If the sentence has changed, that is a fault.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import NamedTuple

from .numbers import Number, Result, wording, written_like

SENTENCE = re.compile(r"\S.*?(?:[.?!](?=\s)|$)", re.MULTILINE)
Stored = dict[str, list[str]]  # for each sentence's key, its numbers' ties in order


class Quote(NamedTuple):
    number: Number
    places: list[str]  # that print this value now, among those that it may come from
    is_fixed: bool  # it may be a constant, or is generated, so it is never rewritten


class Tie(NamedTuple):
    value: Decimal
    places: list[str]  # a constant has none

    @classmethod
    def read(cls, text: str) -> "Tie":
        value, *places = text.split()
        return cls(Decimal(value), places)

    def __str__(self) -> str:
        return " ".join([f"{self.value.normalize():f}", *self.places])


class Sentence(NamedTuple):
    key: str  # of its wording
    span: slice
    quotes: list[Quote]


@dataclass
class Passage:
    """A cell's prose, or a lecture's outline. `update` changes its text and ties."""

    name: str
    where: str  # for a message
    text: str
    quotes: list[Quote]
    ties: Stored
    faults: list[str] = field(default_factory=list)
    rewritten: list[str] = field(default_factory=list)  # sentences, to be read again
    newly_tied: list[str] = field(default_factory=list)

    def sentences(self) -> Iterator[Sentence]:
        """Those that quote a number."""
        seen: Counter[str] = Counter()
        for match in SENTENCE.finditer(self.text):
            start, end = match.span()
            if quotes := [q for q in self.quotes if start <= q.number.start < end]:
                words = wording(match[0])[:6]
                seen[words] += 1
                key = words if seen[words] == 1 else f"{words}-{seen[words]}"
                yield Sentence(key, slice(start, end), quotes)

    def update(self, now: dict[str, Result], checked: Collection[str] = ()) -> None:
        """A sentence is tied afresh if `checked` has its key, or the passage's name."""
        sentences = list(self.sentences())
        stored = {key: [*map(Tie.read, ties)] for key, ties in self.ties.items()}
        keys = {sentence.key for sentence in sentences}
        orphans = [ties for key, ties in stored.items() if key not in keys]
        self.ties, pieces, done = {}, [], 0
        for sentence in sentences:
            before = earlier_ties(sentence, stored.get(sentence.key), orphans)
            if sentence.key in checked or self.name in checked:
                before = [None] * len(before)
            pieces.append(self.text[done : sentence.span.start])
            pieces.append(self.updated(sentence, before, now))
            done = sentence.span.stop
        self.text = "".join([*pieces, self.text[done:]])

    def updated(
        self, sentence: Sentence, before: list[Tie | None], now: dict[str, Result]
    ) -> str:
        """Store a sentence's ties, and give its text with any new values in it."""
        ties, changes, pieces, done = [], [], [], sentence.span.start
        for quote, old in zip(sentence.quotes, before, strict=True):
            number = quote.number
            if not (old and old.places):
                tie = Tie(number.value, quote.places)
                if tie.places:
                    lines = dict.fromkeys(repr(now[p].line) for p in tie.places)
                    self.newly_tied.append(f"{number.written} to {', '.join(lines)}")
            elif (followed := follow(quote, old, now)) is None:
                tie = old
                self.faults.append(fault(quote, old, now, sentence.key))
            else:
                tie = followed
                if tie.value != number.value:
                    new = written_like(number.written, tie.value)
                    changes.append(f"{number.written} is now {new}")
                    pieces += [self.text[done : number.start], new]
                    done = number.end
            ties.append(tie)
        if any(tie.places for tie in ties):
            self.ties[sentence.key] = [*map(str, ties)]
        text = "".join([*pieces, self.text[done : sentence.span.stop]])
        if changes:
            self.rewritten.append(f"{', and '.join(changes)}\n    {text}")
        return text


def earlier_ties(
    sentence: Sentence, own: list[Tie] | None, orphans: list[list[Tie]]
) -> list[Tie | None]:
    """Each number's tie, if it had one. Orphans are from sentences that are gone."""
    values = [quote.number.value for quote in sentence.quotes]
    if own and len(own) == len(values):
        return [*own]
    # New words must not excuse numbers that have changed places, or have gone stale.
    alike = [
        ties for ties in orphans if sorted(t.value for t in ties) == sorted(values)
    ]
    if alike:
        in_order = [ties for ties in alike if [t.value for t in ties] == values]
        return [*(in_order or alike)[0]]
    by_value = {tie.value: tie for ties in [*orphans, own or []] for tie in ties}
    return [by_value.get(value) for value in values]


def follow(quote: Quote, tie: Tie, now: dict[str, Result]) -> Tie | None:
    """The tie as it should now be, or None if only the author can say."""
    printed = [now[p].number.value if p in now else None for p in tie.places]
    value = quote.number.value
    if value != tie.value:  # the author has typed another number, perhaps a correction
        places = [p for p, v in zip(tie.places, printed, strict=True) if v == value]
        return Tie(value, places) if places else None
    new, *others = set(printed)
    if others or new is None or (new != value and quote.is_fixed):
        return None
    return Tie(new, tie.places)


def fault(quote: Quote, tie: Tie, now: dict[str, Result], key: str) -> str:
    number = quote.number
    differing = next(
        p for p in tie.places if p not in now or now[p].number.value != number.value
    )
    source = differing.partition(":")[0]
    if differing in now:
        instead, line = now[differing]
        what = f"prints {instead.written} for it, in {line!r}"
    else:
        what = "no longer prints its line"
    return (
        f"the text says {number.written}, but {source} {what}. Correct the text, or, "
        f"if it is right, run: make ties CHECKED={key}"
    )
