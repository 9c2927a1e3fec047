"""Helpers that the chapters use to present their work, and to check a learner's."""

from typing import TYPE_CHECKING

from cart_course.my_forest.mine import my
from cart_course.notebook.checking import check
from cart_course.notebook.claims import claim
from cart_course.notebook.display import show_engine, show_source, table
from cart_course.notebook.explore import explore
from cart_course.notebook.folding import fold_marked_cells

__all__ = ["check", "claim", "explore", "my", "show_engine", "show_source", "table"]
__all__ += ["FirstLook", "first_look", "read_table"]

fold_marked_cells()  # so that Run All does not give away a prediction's result

if TYPE_CHECKING:
    from cart_course.own_data import FirstLook, first_look, read_table
else:

    def __getattr__(name: str) -> object:
        """The last three need pandas and scikit-learn, so they load on first use."""
        if name not in __all__:
            raise AttributeError(f"module 'cart.course' has no attribute {name!r}")
        from cart_course import own_data

        return getattr(own_data, name)
