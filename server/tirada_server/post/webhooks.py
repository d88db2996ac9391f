"""A table's webhook. It is kept beside the log, so no export or fork has it."""

from tirada_domain.phrases import Phrase
from tirada_domain.records import Record, decode, encode
from tirada_server.stores.store import Store

_WEBHOOK = "webhook"
_HEALTH = "webhook-health"


class Webhook(Record):
    url: str
    language: str
    since: int
    """When the GM gave it."""


class Health(Record):
    """Kept apart, so that a delivery that ends late can't undo the GM's next choice."""

    since: int
    """That of the webhook that it is about."""
    quiet_until: int = 0
    trouble: Phrase | None = None
    is_gone: bool = False


async def read_webhook(store: Store, table: str) -> Webhook | None:
    stored = await store.blob(table, _WEBHOOK)
    return decode(stored, Webhook) if stored else None


async def keep_webhook(store: Store, table: str, webhook: Webhook | None) -> None:
    await store.put_blob(table, _WEBHOOK, encode(webhook) if webhook else None)


async def read_health(store: Store, table: str, webhook: Webhook) -> Health:
    """Giving a webhook again clears its troubles, but doesn't lift its rate limit."""
    stored = await store.blob(table, _HEALTH)
    health = decode(stored, Health) if stored else Health(webhook.since)
    return health if health.since == webhook.since else Health(webhook.since, health.quiet_until)


async def keep_health(store: Store, table: str, health: Health) -> None:
    await store.put_blob(table, _HEALTH, encode(health))
