"""The `gwap` command."""

import os
import sys

from django.core.management import execute_from_command_line

from gwap.supervisor import end_with_supervisor


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "gwap.settings")
    # Our NumPy work is in small pieces, where spare BLAS threads only spin.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    end_with_supervisor()
    execute_from_command_line(sys.argv)
