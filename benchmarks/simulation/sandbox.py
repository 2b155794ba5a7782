"""Import this first in a benchmark that plays in process: it sets Django up on a throwaway site."""

import os

import django
from django.core.management import call_command

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()
call_command("migrate", verbosity=0)
