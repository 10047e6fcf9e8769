"""The shared cases that play the module's part over HTTP."""

import runpy

import pytest

from tests.shared_files import SHARED, needs_shared


@needs_shared
@pytest.mark.parametrize("group", ["campaign", "ground"])
def test_the_wire_cases_hold(foundry_service, group):
    cases = runpy.run_path(str(SHARED / "cases" / "foundry_wire.py"))
    post = cases["poster"](f"http://127.0.0.1:{foundry_service.port}", foundry_service.key)
    assert cases["failures"](cases[group](post)) == []
