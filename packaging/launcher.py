import sys

from tablesift.cli.desktop import main

sys.exit(main(sys.argv[1:]))
