"""Every notebook of the book, held to the checks against drift.

Publishing waits for this file, so it holds no rule that a teacher's own edit may break.
"""

import pytest

from cart_course.authoring import drift
from cart_course.book import (
    CHECKED_NOTEBOOKS,
)


@pytest.mark.parametrize("path", CHECKED_NOTEBOOKS, ids=lambda path: path.name)
def test_each_cell_was_run_and_each_number_is_still_printed_where_it_came_from(path):
    assert not (faults := drift.faults(path)), "\n".join(faults)
