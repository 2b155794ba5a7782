#!/usr/bin/env python
"""The same commands as the installed `gwap`."""

from gwap.cli import main

if __name__ == "__main__":
    main()
