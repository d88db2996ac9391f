"""The longest that one table at its limits keeps a node's event loop from all the others."""

import asyncio
import secrets
import sys
import time
from contextlib import ExitStack
from statistics import median
from typing import NamedTuple

from msgspec.msgpack import decode, encode
from websockets.sync.client import connect

from tests.bench import burdens, crowds, labyrinths, tables, watched  # noqa: F401 (some add cases)
from tests.bench.extremes import CASES
from tests.programs import TIRADA, TiradaServer

MOST_MILLISECONDS = 50
HEADING = f"| At one table | Longest hold | Target: {MOST_MILLISECONDS} ms |\n| --- | --- | --- |"


class Hold(NamedTuple):
    case: str
    milliseconds: float

    def row(self):
        verdict = "met" if self.milliseconds <= MOST_MILLISECONDS else "**missed**"
        name = self.case[0].upper() + self.case[1:]
        return f"| {name} | {self.milliseconds:.0f} ms | {verdict} |"


def longest_holds(folder, redis, rounds, matching=""):
    server = TiradaServer(folder / "stalls", redis_url=redis.url)
    server.command[: len(TIRADA)] = sys.executable, "-m", watched.__name__
    server.environment["PYTHONPATH"] = sys.path[0]
    made = {}
    with server:
        for name, (make_table, play) in CASES.items():
            if matching in name:
                table = made[make_table] = made.get(make_table) or make_table()
                holds = [_longest_hold(server, redis, table, play) for _ in range(rounds)]
                print(f"{name}: {holds} ms", flush=True)
                yield Hold(name, median(holds))


def _longest_hold(server, redis, table, play):
    table = tables.issued(table)
    asyncio.run(tables.store_all(redis, [table]))
    with ExitStack() as sockets:
        visit = Visit(server, table, sockets)
        play(visit)
        visit.socket().ask("about")  # by its reply, the last turn has been printed
        printed = server.output[visit.measured_from :].splitlines()
    holds = (line.partition(watched.PREFIX)[2] for line in printed)
    return max((float(hold) for hold in holds if hold), default=1)


class Visit:
    """What a case is given: a stored copy of its table. All that it does is measured."""

    def __init__(self, server, table, sockets):
        self.table = table
        self.measured_from = len(server.output)
        self._server = server
        self._sockets = sockets

    def socket(self):
        url = f"ws://127.0.0.1:{self._server.port}/ws"
        unlimited = {"max_size": None, "max_queue": None}
        return Socket(
            self._sockets.enter_context(connect(url, proxy=None, compression=None, **unlimited))
        )

    def open(self, seat=0, **options):
        """The GM's seat is the first."""
        socket, link = self.socket(), self.table.link
        socket.opened = socket.ask("open", table=link["id"], token=link["tokens"][seat], **options)
        return socket

    def links(self):
        """For the Python client."""
        link = self.table.link
        return [f"{self._server.url}/t/{link['id']}#{token}" for token in link["tokens"]]

    def start_measuring(self):
        """Leaves out what the case has done so far."""
        self.socket().ask("about")
        time.sleep(0.01)
        self.measured_from = len(self._server.output)


class Socket:
    def __init__(self, connection):
        self._connection = connection
        self.seq = 0
        self.opened = None

    def ask(self, op, **arguments):
        self.send(op, **arguments)
        return self.reply()

    def send(self, op, **arguments):
        self._connection.send(encode({"id": secrets.token_hex(8), "op": op, **arguments}))

    def reply(self):
        while True:
            message = decode(self._connection.recv())
            self.seq = max(self.seq, message.get("seq", 0))
            if "id" in message:
                assert message["ok"], message
                return message

    def act(self, action, actor=None, encounter=None, force=False, **args):
        about = {"actor": actor, "encounter": encounter, "force": force}
        return self.ask("act", action=action, args=args, nonce=bytes(16), after=self.seq, **about)
