name: vnfplace
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pytorch-cpu=2.13.0
  - numpy=2.4.6
  - pip
  - pip:
      - -r requirements.txt
      - -e .
