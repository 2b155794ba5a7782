"""The product's settings, in a data folder that belongs to this test run alone."""

import atexit
import os
import shutil
import tempfile

_folder = tempfile.mkdtemp(prefix="gwap-test-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
os.environ["GWAP_DATA_DIR"] = _folder

from gwap.settings import *  # noqa: E402, F403
from gwap.settings import DATA_DIR, DATABASES  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # In a file, so that threads share it.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
else:
    DATABASES["default"]["TEST"] = {"NAME": f"test_gwap_{os.getpid()}"}

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True
WHITENOISE_USE_FINDERS = True
