from tests.foundry.conftest import foundry, foundry_service

__all__ = ["foundry", "foundry_service"]
