// Run precompile.py in Pyodide, whose bytecode no other Python can write.
import { readFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
pyodide.FS.mkdir("/fetched");
pyodide.mountNodeFS("/fetched", ".");
pyodide.FS.chdir("/fetched");
pyodide.runPython(readFileSync("precompile.py", "utf8"));
