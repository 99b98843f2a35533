"""`python -m vnfplace` is the `vnfplace` command."""

import sys

from vnfplace.cli import main

sys.exit(main())
