"""A dishonest server: a real node in this process, whose host knows every seed and holds a seat.

Each cheat changes what the node writes around a call. Both clients' tests use them.
"""

import secrets
import sqlite3
from contextlib import closing
from itertools import count

from tirada_domain.actions.table.settings import BeginEpoch
from tirada_domain.actions.table.witnessing import FirstRoll
from tirada_domain.dice.lanes import Secrets, commit, dice_of
from tirada_domain.dice.roll import Origin
from tirada_domain.engine import calls
from tirada_domain.engine.causes import Cause
from tirada_domain.engine.decide import Decision, perform
from tirada_domain.log.calls import Witness, nonce_from
from tirada_domain.log.fold import advance
from tirada_domain.records import decode, encode
from tirada_server.tables import session
from tirada_server.tables.session import Session
from tirada_server.tables.witnesses import Witnesses

D20 = {"formula": "1d20"}


def foreseen(table, links, host):
    """The d20 that the open call would give with these links."""
    seed = Secrets(host.key, table.ledger.epoch, table.lanes, table.call.seat, 0).seed(Origin.OPEN)
    return dice_of(seed, nonce_from(table.call.head, links), 0)(20)


class Cheat:
    """Adds the host's `fake` seat to every call, as its last witness."""

    def __init__(self, monkeypatch, table_session, fake, folder):
        self.patch, self.session, self.fake, self.folder = monkeypatch, table_session, fake, folder
        self.link, self.last_links = secrets.token_bytes(32), ()
        self.patch.setattr(session, "call_for", lambda *given: self.call(*given))
        self.patch.setattr(session, "settling", lambda *given: self.settle(*given))
        choose, links_for = Witnesses.choose, Witnesses.links_for

        async def with_the_fakes(witnesses, call, seq):
            witnesses.receive(self.link)
            self.last_links = await links_for(witnesses, call, seq)
            return self.last_links

        self.patch.setattr(Witnesses, "choose", lambda *given: [*choose(*given), None])
        self.patch.setattr(Witnesses, "links_for", with_the_fakes)

    def call(self, table, trial, asked, host):
        self.link = secrets.token_bytes(32)
        own = Witness(self.fake, commit(self.link))
        return calls.call_for(table, trial, [*asked[:-1], own], host)

    def settle(self, table, call, links, host):
        return calls.settle(table, call, links, host)

    def expect_no_answer(self):
        """A test may have given witnesses longer than usual."""
        self.patch.setattr("tirada_server.tables.witnesses.CALL_SECONDS", 1)


class GrindsBeforeTheCall(Cheat):
    """Tries links until one gives a 20, with the best guess that it has at the others."""

    def call(self, *given):
        guess = self.last_links[:-1]
        while foreseen((tried := super().call(*given)).table, [*guess, self.link], given[-1]) < 20:
            pass
        return tried


class ForgesALink(Cheat):
    """Answers last, with whichever link gives a 20."""

    def settle(self, table, call, links, host):
        tries = ((*links[:-1], number.to_bytes(32)) for number in count(1))
        best = next(each for each in tries if foreseen(table, each, host) == 20)
        return calls.settle(table, call, best, host)


class SwapsTheCommand(Cheat):
    """Having seen the faces, adds to the formula, and says that this was what it had called."""

    def settle(self, table, call, links, host):
        cause = decode(call.cause, Cause)
        first = encode(decode(cause.first, FirstRoll).but(formula="1d20+5"))
        swapped = cause.but(args={**cause.args, "formula": "1d20+5"}, first=first)
        return calls.settle(table, call.but(cause=encode(swapped)), links, host)


class RelabelsTheRoll(Cheat):
    """Shows what it had called, beside a roll that is for something else."""

    def settle(self, table, call, links, host):
        cause = decode(call.cause, Cause)
        swapped = cause.but(args={**cause.args, "formula": "1d20 # for the weather"})
        self.patch.setattr(FirstRoll, "of", lambda *_: decode(cause.first, FirstRoll))
        return calls.settle(table, call.but(cause=encode(swapped)), links, host)


class RollsFromAnotherLane(Cheat):
    """The links stay the same, and another seat's seed gives other faces."""

    def settle(self, table, call, links, host):
        called = decode(decode(call.cause, Cause).first, FirstRoll)
        self.patch.setattr(FirstRoll, "of", lambda *_: called)
        return calls.settle(table, call.but(seat=self.fake), links, host)


class CallsItOff(Cheat):
    def settle(self, table, call, links, host):
        return calls.call_off(table, call, host)


class CallsAgain(Cheat):
    """Passes over its first call, as if it had never been made."""

    has_dropped = False

    def settle(self, table, call, links, host):
        if self.has_dropped:
            return super().settle(table, call, links, host)
        self.has_dropped = True
        self.expect_no_answer()
        trial = calls.settle(table, call, links, host).entry.but(cause=call.cause)
        return self.call(table, trial, [*self.session.presence.witnesses(), None], host)


class RewritesTheCall(Cheat):
    """Once it has the links, takes the call out of the log, and puts another in its place."""

    def __init__(self, *given):
        super().__init__(*given)
        end_call = Session._end_call

        async def rewrite(table_session, call):
            self.patch.setattr(Session, "_end_call", end_call)
            links = await table_session.witnesses.links_for(call, call.seq + 1)
            host = table_session._services.host(table_session._key, None)
            trial = calls.settle(table_session.table, call, links, host).entry.but(cause=call.cause)
            table_session.table = before = await table_session.journal.table_at(call.seq - 1)
            [path] = (it for it in self.folder.iterdir() if it.suffix in (".db", ".sqlite3"))
            with closing(sqlite3.connect(path)) as database, database:
                place = table_session.id, call.seq
                database.execute("DELETE FROM entries WHERE table_id = ? AND seq = ?", place)
            self.expect_no_answer()
            asked = [*table_session.presence.witnesses(), None]
            again = await table_session._decide(lambda *_: self.call(before, trial, asked, host))
            await table_session._append(again)

        self.patch.setattr(Session, "_end_call", rewrite)


class SkipsTheCall(Cheat):
    def call(self, table, trial, asked, host):
        return Decision(trial, advance(table, trial, table.world, table.ledger))


class AsksOnlyItself(Cheat):
    def call(self, table, trial, asked, host):
        return super().call(table, trial, asked[-1:], host)


class FakesItsOwnTimeOut(Cheat):
    def settle(self, table, call, links, host):
        return calls.settle(table, call, (*links[:-1], None), host)


class FakesThePlayersTimeOut(Cheat):
    def settle(self, table, call, links, host):
        return calls.settle(table, call, (None, *links[1:]), host)


class ChangesTheSeeds(Cheat):
    """Begins an epoch once it has the links, and then uses them with a seed of its choice."""

    links = None

    def settle(self, table, call, links, host):
        if self.links:
            return calls.settle(table, call, self.links, host)
        self.links = links
        return perform(table, BeginEpoch(secrets.token_bytes(16)), host)


class AsksForASpentLink(Cheat):
    """Lists a pledge whose link it has been shown already. Its first call is honest."""

    def call(self, table, trial, asked, host):
        if self.last_links:
            asked = [asked[0].but(pledge=commit(self.last_links[0])), None]
        return super().call(table, trial, asked, host)


ALARMING = {
    ForgesALink: "link",
    SwapsTheCommand: "call",
    RelabelsTheRoll: "call",
    RollsFromAnotherLane: "call",
    CallsItOff: "dropped",
    CallsAgain: "dropped",
    RewritesTheCall: "history",
}
"""With what a witness says of each."""
QUIET = (SkipsTheCall, AsksOnlyItself, FakesItsOwnTimeOut, FakesThePlayersTimeOut, ChangesTheSeeds)
"""An honest server could do the same, so they cost only the mark."""
