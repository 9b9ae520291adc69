# Python 3.11 is the only version with a DGL that works. The packages are listed in pyproject.toml.
name: extsum
channels: [conda-forge, nodefaults]
dependencies:
  - python=3.11
  - pip
  - git
  - pip:
      - --constraint constraints.txt
      - --editable .[pipeline,dev]
