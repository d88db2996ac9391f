"""Whether a Redis is set up to keep a campaign."""

from redis.exceptions import ResponseError

from tirada_server.stores.redis import scripts
from tirada_server.stores.redis.calls import Calls
from tirada_server.stores.redis.keys import LAYOUT
from tirada_server.stores.store import Unavailable, Unusable

_OLDEST_VERSION = 7  # for shard channels
_AGAINST_POWER_CUTS = {"appendfsync": "always", "aof-load-truncated": "no"}


async def check_requirements(calls: Calls, replicas: int) -> list[str]:
    """Raises `Unusable` for what would delete tables, and returns warnings for what might."""
    info = await ask(calls, "INFO")
    if not info:
        return ["Redis doesn't allow INFO, so its settings were not checked."]
    if int(str(info["redis_version"]).partition(".")[0]) < _OLDEST_VERSION:
        raise Unusable(f"Redis is version {info['redis_version']}; Tirada needs 7 or later.")
    # The volatile policies spare keys with no expiry, as a table's are.
    if str(policy := info.get("maxmemory_policy")).startswith("allkeys"):
        raise Unusable(
            f"Redis has maxmemory-policy {policy}, which could delete whole tables."
            " Set it to noeviction."
        )
    if info.get("role") == "slave":
        raise Unusable("It is a replica. Name its primary, or its sentinels.")
    warnings = await _persistence_warnings(info, calls)
    if (connected := int(str(info.get("connected_slaves", replicas)))) < replicas:
        warnings.append(
            f"Redis has {connected} replicas, and no table can be played until it has {replicas}."
        )
    return warnings


async def continuity_warnings(calls: Calls) -> list[str]:
    if await calls.script(scripts.INCARNATION, (), ""):
        return []
    return [
        "Redis doesn't show its replication id (INFO) to scripts, so tables get new dice whenever"
        " a node loses its connection. Restart the nodes whenever you restore Redis's data."
    ]


async def check_layout(calls: Calls) -> None:
    if await calls.command("GET", LAYOUT) not in (None, b"1"):
        raise Unusable("It was written by a newer Tirada. Upgrade to open it.")


async def _persistence_warnings(info: dict[str, object], calls: Calls) -> list[str]:
    if not info.get("aof_enabled"):
        return ["Redis has appendonly off: a restart would lose play. Set appendonly yes."]
    found = await ask(calls, "CONFIG GET", *_AGAINST_POWER_CUTS)
    return [
        f"Redis has {name} {found[name]}: a power cut could lose play. Set it to {safe}."
        for name, safe in _AGAINST_POWER_CUTS.items()
        if found.get(name, safe) != safe
    ]


async def ask(calls: Calls, *words: str) -> dict[str, object]:
    """Empty if the command is forbidden, as hosted services often have it."""
    try:
        return dict(await calls.command(*words))
    except Unavailable as error:
        if isinstance(error.__cause__, ResponseError):
            return {}
        raise
