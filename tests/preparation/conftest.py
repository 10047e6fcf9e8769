from tests.cli.conftest import home, run  # noqa: F401
from tests.foundry.conftest import _pages, foundry, foundry_service  # noqa: F401
from tests.page.conftest import page_service, screen  # noqa: F401
