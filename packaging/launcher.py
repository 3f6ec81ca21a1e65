import sys

from tablesift.ui.desktop import main

sys.exit(main(sys.argv[1:]))
