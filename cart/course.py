"""Helpers that the chapters use to present their work, and to check a learner's."""

from cart_course.notebook.checking import check
from cart_course.notebook.claims import claim
from cart_course.notebook.display import show_engine, show_source, table
from cart_course.notebook.explore import explore

__all__ = ["check", "claim", "explore", "show_engine", "show_source", "table"]
