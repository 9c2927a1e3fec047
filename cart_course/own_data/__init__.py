"""What the notebook "Your own data" calls. docs/own-data.md has its rules.

files.py    `read_table`: from a file as people save it to a typed table
columns.py  which columns are names, which marks a group, and which gives the time
folds.py    folds that keep copies and groups together, and test on later rows
plan.py     makes those choices for a table, and words them
models.py   the four models, each of which makes its choices without the held-out rows
look.py     `first_look`, and what can be done with its result
script.py   the same job, as a script for scikit-learn alone

The playground follows the first four, with the patterns and limits that they define.
"""

from .files import read_table
from .look import FirstLook, first_look

__all__ = ["FirstLook", "first_look", "read_table"]
