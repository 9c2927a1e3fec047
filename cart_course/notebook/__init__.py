"""What a running notebook calls, by way of `cart.course`. This needs NumPy alone.

checking.py  `check`, which finds an exercise's check and words its verdict
judging.py   the helpers that checks are made of
values.py    those for an answer that is a number
searches.py  those for a search for a split
lines.py     says what is wrong with lines that were put in order
cases.py     the random cases that a check tries after its small ones
running.py   calls a learner's function, and watches it
guard.py     notices when a library does the learner's work
claims.py    `claim`
display.py   `table` and `show_source`
folding.py   folds a cell's output until the learner has made a prediction
explore.py   `explore`, with the scripts and the style that all figures share
in_page.py   runs an exercise in the site's page, and in_lite.py helps JupyterLite
missing.py   what those two do about a library that is not there
"""
