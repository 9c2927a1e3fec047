# Check the library and the course's machinery. Publishing does not wait for this.
name: Check the code

# A private repository pays for these minutes, so an edit to the text does not spend them.
on:
  push:
    branches: [main]
    paths-ignore: [book/**, docs/**, instructors/homework/**, "*.md", _config.yml, _toc.yml]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13", "3.14"]
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # some tests upgrade a copy from each earlier release
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      # Lint, the site and the browser tests do not depend on the version of Python.
      - if: matrix.python == '3.11'
        run: PYTHON=python3 EVERY_DOWNLOAD=1 bash .ci/run
      - if: matrix.python != '3.11'
        run: make test

  # The README's commands for a computer with no make.
  windows-and-macos:
    runs-on: ${{ matrix.image }}
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        image: [windows-2025, macos-15]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - run: python -m pip install -r requirements.txt
      - run: jupyter-book build . --all -W --keep-going -n
      # An error or a false claim fails. Another processor may print another last digit.
      - run: pytest -o addopts= --nbval-lax --nbval-current-env -n 2 --dist loadscope book
        env:
          CART_STRICT_CLAIMS: "1"
          OMP_NUM_THREADS: "1"
