"""Many tables at once, against other servers: CPU, latency and memory."""

import asyncio
from contextlib import ExitStack
from functools import partial
from statistics import mean

from tests.bench import contenders, fight, tables
from tests.bench.contenders import Flood, load_on, resident_bytes
from tests.bench.results import Comparison, at_least, at_most, interleaved
from tests.programs import TiradaServer

TABLES = 200
IDLE_TABLES = 834  # of six connections: 5,004

ROLL, FIGHT = "Tirada, roll", "Tirada, d6 fight of 20"
FLOOR, BOARDGAME, COLYSEUS = "the floor", "boardgame.io, in memory", "Colyseus, durable"
BOARDGAME_FIGHT = "boardgame.io, fight of 20"

_BURSTS_A_ROUND = 4
"""A shared machine's speed drifts within seconds, so the contenders take short turns."""
_ROLLS_A_BURST = 10
_FIGHT_COMMANDS_A_BURST = 5
_PEER_FIGHT_COMMANDS_A_BURST = 3
_PACED_SECONDS = 10
_MOST_PACED_ROUNDS = 3
_MOST_FIGHT_KILOBYTES = 12


def _stored(redis, model, count):
    return asyncio.run(tables.store_all(redis, [tables.issued(model) for _ in range(count)]))


def _log_bytes(redis, link):
    with redis.client() as client:
        return client.memory_usage(f"tirada:{{{link['id']}}}:log", samples=0)


def _in_bursts(rounds, measures):
    """Each round's mean, after a round to warm up."""
    bursts = interleaved((rounds + 1) * _BURSTS_A_ROUND, measures, warm_up=False)
    starts = range(_BURSTS_A_ROUND, (rounds + 1) * _BURSTS_A_ROUND, _BURSTS_A_ROUND)
    return {
        name: [
            Flood(*map(mean, zip(*taken[at : at + _BURSTS_A_ROUND], strict=True))) for at in starts
        ]
        for name, taken in bursts.items()
    }


def against_peers(folder, redis, rounds):
    """Returns the comparisons, and what a roll costs each contender."""
    firefight = tables.firefight()
    script = fight.script(firefight, _FIGHT_COMMANDS_A_BURST * _BURSTS_A_ROUND * (rounds + 1))
    cast = folder / "cast.json"
    cast.write_text(fight.cast_as_json(firefight), encoding="utf-8")
    plain, fights = _stored(redis, tables.six_seats(), TABLES), _stored(redis, firefight, TABLES)
    with ExitStack() as stack:

        def seated(server, protocol, seating, script=None):
            load = stack.enter_context(load_on(stack.enter_context(server), redis))
            load.seat(protocol, seating, script)
            return load

        loads = {
            ROLL: seated(TiradaServer(folder / "roll", redis_url=redis.url), "tirada", plain),
            FLOOR: seated(contenders.floor(folder / "floor", redis), "tirada", plain),
            BOARDGAME: seated(contenders.boardgame(folder / "boardgame", cast), "boardgame", plain),
            COLYSEUS: seated(contenders.colyseus(folder / "colyseus", redis), "colyseus", plain),
        }
        fighting = TiradaServer(folder / "fight", redis_url=redis.url)
        ours = seated(fighting, "tirada", fights, script)
        theirs = seated(contenders.boardgame(folder / "theirs", cast), "boardgameFight", fights)
        stored_before = _log_bytes(redis, fights[0])
        measures = {name: partial(load.flood, _ROLLS_A_BURST) for name, load in loads.items()}
        measures[FIGHT] = partial(ours.flood, _FIGHT_COMMANDS_A_BURST)
        measures[BOARDGAME_FIGHT] = partial(theirs.flood, _PEER_FIGHT_COMMANDS_A_BURST)
        floods = _in_bursts(rounds, measures)
        paced = {name: partial(loads[name].p99, 1000, _PACED_SECONDS) for name in (ROLL, FLOOR)}
        p99 = interleaved(min(rounds, _MOST_PACED_ROUNDS), paced, warm_up=False)
        entry = (_log_bytes(redis, fights[0]) - stored_before) / len(script)
        requests = sum(map(len, script)) / len(script)
        print(f"A fight's command takes {requests:.1f} requests")
        print(f"Redis holds a fight's entry in {entry:,.0f} bytes")
        print(f"A node with {TABLES} fights takes {resident_bytes(fighting.process) / 1e6:.0f} MB")

    costs = {name: [flood.cost for flood in taken] for name, taken in floods.items()}
    for name, taken in floods.items():
        busiest = max(flood.generator_busy for flood in taken)
        print(f"{name}: the load generator was at most {busiest:.0%} busy")
    rates = {name: [1e6 / cost for cost in taken] for name, taken in costs.items()}

    def rate_against(what, ours, theirs, target):
        title = f"{what} per CPU-second, against {theirs}"
        return Comparison(title, rates[ours], rates[theirs], "", target)

    # The rounds are different parts of one fight, so its size is that of them all.
    sent = mean(flood.kilobytes for flood in floods[FIGHT])
    return [
        Comparison(
            "A fight's command, against a roll", costs[FIGHT], costs[ROLL], "µs", at_most(5)
        ),
        Comparison(
            "Its bytes, against the most allowed", [sent], [_MOST_FIGHT_KILOBYTES], "kB", at_most(1)
        ),
        rate_against("A fight's commands", FIGHT, BOARDGAME_FIGHT, at_least(1)),
        rate_against("Rolls", ROLL, BOARDGAME, at_least(1.6)),
        rate_against("Rolls", ROLL, FLOOR, at_least(0.6)),
        rate_against("Rolls", ROLL, COLYSEUS, None),
        Comparison(
            "p99 at 1,000 a second, against the floor", p99[ROLL], p99[FLOOR], "ms", at_most(2)
        ),
    ], {name: costs[name] for name in loads}


def idle_memory(folder, redis, rounds):
    """A fresh server each time. Tirada's figure includes the tables that are open."""
    first, *seating = _stored(redis, tables.six_seats(), IDLE_TABLES + 1)

    def measure(server):
        with server, load_on(server, redis) as load:
            load.seat("tirada", [first])
            before = resident_bytes(server.process)
            load.seat("tirada", seating)
            return (resident_bytes(server.process) - before) / (6 * len(seating)) / 1000

    taken = interleaved(
        rounds,
        {
            ROLL: lambda: measure(TiradaServer(folder / "idle", redis_url=redis.url)),
            FLOOR: lambda: measure(contenders.floor(folder / "floor", redis)),
        },
        warm_up=False,
    )
    name = "Memory for an idle connection, against the floor"
    return [Comparison(name, taken[ROLL], taken[FLOOR], "kB", at_most(1.5))]
