"""Record the data that a figure draws inside its PNG file, and compare two records.

Pixels change with the fonts, so they cannot be compared. Nor can a hash of the data,
which changes with its last digit. A record holds a few weighted sums of each array,
which any visible change moves and rounding does not.

A notebook's kernel loads this file by its path, so it imports nothing of ours.
"""

import io
import json
from base64 import b64decode
from collections import defaultdict
from collections.abc import Iterable, Iterator
from hashlib import sha256
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.category import StrCategoryLocator
from matplotlib.collections import Collection, QuadMesh
from matplotlib.colors import to_rgba
from matplotlib.image import AxesImage
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Patch
from matplotlib.text import Annotation, Text
from matplotlib.ticker import FixedLocator
from PIL import Image

KEY = "Data drawn"  # among the PNG's notes
TOLERANCE = 1e-5  # of an array's size, which is far less than a pixel
NEAR_ZERO = 1e-12
# Run in a kernel before the notebook's first cell.
START_RECORDING = f"__import__('runpy').run_path({__file__!r})['record_every_png']()"

Record = dict[str, Any]  # a hash of some words, or the sums of an array, by its name


def record_every_png() -> None:
    print_png = FigureCanvasAgg.print_png

    def with_record(canvas: Any, file: Any, *, metadata: Any = None, **_: Any) -> None:
        notes = {KEY: json.dumps(record(canvas.figure)), **(metadata or {})}
        print_png(canvas, file, metadata=notes)

    FigureCanvasAgg.print_png = with_record  # type: ignore[method-assign, assignment]


def record(figure: Any) -> Record:
    found: Record = {"the figure's words": digest(words_in(figure))}
    every_axes = [ax for outer in figure.axes for ax in (outer, *outer.child_axes)]
    for number, ax in enumerate(every_axes, 1):
        found[f"the words and scales of panel {number}"] = digest(words_of_axes(ax))
        arrays = defaultdict(list)
        for name, values in arrays_of_axes(ax):
            arrays[name].append(as_floats(values).ravel())
        for name, parts in arrays.items():
            found[f"the {name} of panel {number}"] = sums(np.concatenate(parts))
    return found


def digest(words: Iterable[Any]) -> str:
    """Spaces are left out, since a font decides where text wraps."""
    text = "".join("".join(map(str, words)).split())
    return sha256(text.encode()).hexdigest()[:8]


def as_floats(values: Any) -> Any:
    return np.ma.filled(np.ma.asarray(values, float), np.nan)


def sums(values: Any) -> list[float]:
    """How many values there are, their size, and two sums that depend on the order."""
    is_finite = np.isfinite(values)
    values = np.where(is_finite, values, 0)
    # NumPy promises that RandomState's stream will never change.
    weights = np.random.RandomState(0).uniform(-1, 1, (2, len(values)))
    found = [is_finite.sum(), np.linalg.norm(values), *(weights @ values)]
    return [float(f"{x:.9g}") for x in found]


def words_in(owner: Any) -> Iterator[Any]:
    """The text and the legends of a figure or of axes, but not their ticks."""
    for artist in owner.get_children():
        if isinstance(artist, Text):
            yield artist.get_text()
        for handle in getattr(artist, "legend_handles", []):
            yield colours_of(handle).tolist()
        if hasattr(artist, "legend_handles"):
            yield from (text.get_text() for text in artist.get_texts())


def words_of_axes(ax: Any) -> Iterator[Any]:
    yield from words_in(ax)
    for line in ax.lines:
        yield line.get_marker(), line.get_linestyle(), line.get_drawstyle()
    for axis in (ax.xaxis, ax.yaxis):
        yield axis.get_label_text(), axis.get_scale(), bool(axis.get_inverted())
        # The number of automatic ticks depends on the font.
        if isinstance(axis.get_major_locator(), FixedLocator | StrCategoryLocator):
            yield from (label.get_text() for label in axis.get_majorticklabels())


def arrays_of_axes(ax: Any) -> Iterator[tuple[str, Any]]:
    from cart.plot._diagram import Label  # late, as it would choose a backend

    kinds = {
        "lines": ax.lines,
        "markers and regions": ax.collections,
        "bars and boxes": ax.patches,
        "images": ax.images,
        "labels": ax.texts,
    }
    # A tree's diagram is laid out to fit its text. Its data is its words and colours.
    is_diagram = any(isinstance(text, Label) for text in ax.texts)
    for kind, artists in kinds.items():
        for artist in filter(lambda artist: artist.get_visible(), artists):
            yield f"colours of the {kind}", colours_of(artist)
            for points in [] if is_diagram else points_of(artist):
                x, y = as_floats(points).reshape(-1, 2).T
                yield f"x values of the {kind}", on_scale(x, ax.xaxis)
                yield f"y values of the {kind}", on_scale(y, ax.yaxis)
            if hasattr(artist, "get_sizes"):
                yield f"sizes of the {kind}", artist.get_sizes()
    if not is_diagram and ax.get_adjustable() != "datalim":
        yield "x limits", on_scale(as_floats(ax.get_xlim()), ax.xaxis)
        yield "y limits", on_scale(as_floats(ax.get_ylim()), ax.yaxis)


def on_scale(values: Any, axis: Any) -> Any:
    """On a logarithmic axis, a change in a small value shows as much as any other."""
    if axis.get_scale() != "log":
        return values
    return np.log(np.where(values > 0, values, np.nan))


def points_of(artist: Any) -> list[Any]:
    """Arrays of (x, y) pairs that place an artist, in the units of its data."""
    match artist:
        case Line2D():
            return [artist.get_xydata()]
        case QuadMesh():
            return [artist.get_coordinates()]
        case Collection():
            return [artist.get_offsets(), *(p.vertices for p in artist.get_paths())]
        case FancyArrowPatch():  # its outline is worked out in pixels
            return []
        case Patch():
            return [artist.get_patch_transform().transform(artist.get_path().vertices)]
        case AxesImage():
            left, right, bottom, top = artist.get_extent()
            return [[(left, bottom), (right, top)]]
        case Annotation():
            x, y = artist.xy
            return [(artist.convert_xunits(x), artist.convert_yunits(y))]
        case Text():
            return [artist.get_unitless_position()]
    raise TypeError(f"A figure's record cannot describe a {type(artist).__name__}.")


def colours_of(artist: Any) -> Any:
    """An artist's colours, or the numbers that a colour map turns into them.

    They stay in an array, since `as_floats` would take seconds over an image's list.
    """
    if isinstance(artist, Line2D | Text):
        return np.array(to_rgba(artist.get_color()), float)
    if getattr(artist, "get_array", lambda: None)() is not None:
        parts = [artist.get_array(), artist.get_clim(), artist.cmap([0.0, 1.0])]
    else:
        parts = [artist.get_facecolor(), artist.get_edgecolor()]
    return np.concatenate([as_floats(part).ravel() for part in parts])


def records_in(outputs: Iterable[Any]) -> list[Record | None]:
    """The record of each figure among a cell's outputs, or None if it has none."""
    found = []
    for output in outputs:
        # nbval moves a fresh output's data to its top level.
        if png := output.get("data", output).get("image/png"):
            note = Image.open(io.BytesIO(b64decode(png))).info.get(KEY)
            found.append(json.loads(note) if note else None)
    return found


def agree(stored: Any, fresh: Any) -> bool:
    if not (isinstance(stored, list) and isinstance(fresh, list)):
        return stored == fresh
    count, size, *_ = stored
    allowed = TOLERANCE * size + NEAR_ZERO
    return count == fresh[0] and np.allclose(stored[1:], fresh[1:], 0, allowed)


def figure_faults(
    stored_outputs: Any, fresh_outputs: Any, are_timings: bool = False
) -> list[str]:
    """How a cell's figures now differ from those that the notebook stores.

    Timings differ on every run, so the heights in such a figure are not compared.
    """
    stored, fresh = records_in(stored_outputs), records_in(fresh_outputs)
    if len(stored) != len(fresh):
        return [f"It drew {len(fresh)} figures, and the notebook has {len(stored)}."]
    faults = []
    for before, now in zip(stored, fresh, strict=True):
        if before is None or now is None:
            faults.append("A figure has no record of its data.")
            continue
        names = [n for n in before | now if not agree(before.get(n), now.get(n))]
        if are_timings:
            names = [name for name in names if not name.startswith("the y ")]
        faults += [f"A figure has changed, in {name}." for name in names]
    return faults
