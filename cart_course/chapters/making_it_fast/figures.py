"""The drawings of chapter 4."""

from ...drawing import picture
from ...drawing.scene import ACCENT, FAINT, MUTED, Scene


@picture
def rows_counted() -> Scene:
    """A line for each cut of ten rows, and a filled square for each row counted."""
    scene, n_rows = Scene(176), 10
    for left, is_scan, title in [(14, False, "count again"), (184, True, "keep count")]:
        n_counted = 0
        for cut in range(1, n_rows):
            for row in range(n_rows):
                is_counted = not is_scan or row == cut - 1
                n_counted += is_counted
                x = left + 13.5 * row + (7 if row >= cut else 0)
                fill = ACCENT if is_counted else FAINT
                scene.box(x, 14 * cut - 8, 11.5, 11.5, rx=2, fill=fill)
        scene.text(left + 70, 150, title, bold=True)
        scene.text(left + 70, 168, f"{n_counted} steps", fill=MUTED)
    return scene
