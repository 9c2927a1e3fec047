"""The machinery round the course. It imports `cart`, and `cart.course` hands some on.

chapters/   one folder for each chapter: its exercises' checks, and its figures
notebook/   what a running notebook calls: judging, claims, tables and figures
my_forest/  the forest that a learner writes in steps, and its file
own_data/   reads a learner's file, and takes an honest first look at it
alone/      makes a notebook stand alone, as a download or in Colab
drawing/    the shapes and charts that figures are made of
paper/      worksheets, and what they share with exams
site/       the Sphinx extension, with its scripts and styles
authoring/  refresh, the checks against drift, stills and the benchmark

book.py          reads the chapters, their sections and their questions
manifest.py      lists the files of a copy of the course
command.py       is `cart-course`
copying.py       makes and upgrades a copy
addresses.py     finds the site's address
predictions.py   folds and unfolds the stored outputs that settle a prediction
writing.py       writes files whole or not at all
"""
