#!/usr/bin/env bash
# Gradescope runs this once, as root, to build its image.
set -euo pipefail
source=${AUTOGRADER:-/autograder}/source
libraries=${COURSE_LIBRARIES:-/opt/cart-course}

# The image's own Python may be too old for the course, and uv can fetch a newer one.
if ! command -v uv >/dev/null; then
  apt-get update
  apt-get install --yes python3-pip
  python3 -m pip install --target "$libraries/uv" uv==0.13.15
  PATH=$libraries/uv/bin:$PATH
fi
export UV_PYTHON_INSTALL_DIR=$libraries/python
uv venv --python ">=3.11,<3.15" "$libraries/venv"
uv pip install --python "$libraries/venv" --requirement "$source/requirements.txt"

# Students' code can read the libraries, but nothing in the autograder's folder.
cp -r "$source/cart" "$libraries/"
PYTHONPATH=$libraries:$source "$libraries/venv/bin/python" -P -c \
  "from marker.confinement import compile_libraries; compile_libraries()"
chmod -R a+rX "$libraries"
