# conda provides the interpreters. The libraries come from pyproject.toml, at the tested versions.
name: classical-ml
channels:
  - conda-forge
dependencies:
  - python=3.15
  - nodejs=26
  - pip
  - pip:
      - --constraint constraints.txt
      - --constraint constraints-dev.txt
      - --editable .[dev]
