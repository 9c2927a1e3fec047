"""The authors' commands, which the Makefile runs. docs/changing.md has recipes."""
