import os
import shutil

import pytest

from tests.export.browsers import chromium, firefox

PROGRAMS = {chromium: ("chromium", "google-chrome"), firefox: ("firefox-esr", "firefox")}


@pytest.fixture(scope="module", params=PROGRAMS, ids=lambda start: start.__name__)
def browser(request, tmp_path_factory):
    program = next(filter(None, map(shutil.which, PROGRAMS[request.param])), None)
    if not program or os.name != "posix":
        pytest.skip(f"needs {request.param.__name__} on the PATH")
    with request.param(program, tmp_path_factory.mktemp("browser")) as started:
        yield started
