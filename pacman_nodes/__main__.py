import sys

from pacman_nodes.cli import main

if __name__ == "__main__":
    sys.exit(main())
