import sys

from tablesift.cli import main

sys.exit(main())
