import pytest

pytest.register_assert_rewrite("tests.forms.filling", "tests.forms.following")

from tests.foundry.conftest import _pages, foundry, foundry_service  # noqa: E402, F401
from tests.page.conftest import page_service, screen  # noqa: E402, F401
