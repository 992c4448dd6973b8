from tests.service.store.disk import disk

__all__ = ["disk"]
