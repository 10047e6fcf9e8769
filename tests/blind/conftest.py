from tests.foundry.conftest import _pages, foundry, foundry_service

__all__ = ["_pages", "foundry", "foundry_service"]
