"""Marks one student's files. It imports nothing from the rest of the kit, so the same
code runs for `grade` and on Gradescope.

assignment   the stages, and their points
uploads      files in folders and zips, read only when they are needed
choice       which of a student's notebooks count
repair       finds the work in a damaged notebook, and puts the tests round it
statements   divides a cell, so that one bad line costs only itself
run          runs the statements and the tests
process      the student's Python, and its limits
confinement  what that Python can reach
inside       what runs within it
sentences    what a student is told about each test
gradescope   the autograder's entry point
"""
