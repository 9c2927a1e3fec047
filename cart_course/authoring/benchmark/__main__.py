"""Print the tables of docs/speed.md. The Makefile installs what each part needs."""

import argparse
from importlib import import_module

parser = argparse.ArgumentParser(prog="benchmark", description=__doc__)
parser.add_argument("part", choices=["library", "notebook", "tables", "site"])
parser.add_argument("words", nargs="*", help="run only the rows that contain one")
options = parser.parse_args()
import_module(f"{__package__}.{options.part}").main(options.words)
