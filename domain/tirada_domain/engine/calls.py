"""Witnessed rolls: a command's entry is held back, called, and then decided with the links' nonce.

All of it works on what `decide` gives, so a table without witnesses pays nothing for it.
"""

from collections.abc import Sequence
from hashlib import sha256

from tirada_domain.actions.table.witnessing import CallOff, FirstRoll, FirstRollShown, first_drawn
from tirada_domain.dice.lanes import Secrets
from tirada_domain.engine.causes import Cause, rules_version
from tirada_domain.engine.decide import Command, Decision, Host, deciding, perform, performing
from tirada_domain.log.calls import Call, Links, OpenCall, Witness, nonce_from
from tirada_domain.log.entry import CALL_FORMAT, Entry, Header, Source, write_entry
from tirada_domain.log.events import Told
from tirada_domain.log.fold import advance
from tirada_domain.log.table import Table
from tirada_domain.log.threads import UNPLACED
from tirada_domain.play.runner import RulesFault
from tirada_domain.records import decode, encode
from tirada_domain.stages import Staged, finish
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.seats import Role

FIRST_ROLL = "first_roll"
"""The purpose of its salt."""


def may_witness(ledger: Ledger, seat: str | None) -> bool:
    return seat in ledger.seats and ledger.seats[seat or ""].role is Role.PLAYER


def needs_witnesses(ledger: Ledger, header: Header) -> bool:
    """Not a player's command: that would give the host a second try at a roll it can't choose."""
    if not (ledger.witnessing and header.source):
        return False
    return header.seat is None or ledger.viewer(header.seat).is_gm


def call_for(table: Table, trial: Entry, asked: Sequence[Witness], host: Host) -> Decision:
    """The call to append in place of `trial`, whose dice nobody has seen or will."""
    drawn, secrets = first_drawn(trial.events), _secrets(table, host)
    assert drawn, "only an entry that draws dice is called"
    rolled, audience = drawn
    first = encode(FirstRoll.of(rolled, secrets.salt(FIRST_ROLL)))
    call = Call(tuple(asked), sha256(first).digest(), audience.public, trial.header.command)
    header = Header(CALL_FORMAT, table.seq + 1, host.time, trial.header.seat, call=call)
    version = rules_version(host.versions, table.world, table.ledger)
    cause = encode(decode(trial.cause, Cause).but(rules=version, first=first))
    entry = write_entry(header, (), table.head, secrets.salt, cause=cause)
    return Decision(entry, advance(table, entry, table.world, table.ledger))


def settle(table: Table, call: OpenCall, links: Links, host: Host) -> Decision:
    """Carries out the call's command. Its entry keeps no command of its own to differ from that."""
    return finish(settling(table, call, links, host))


def settling(table: Table, call: OpenCall, links: Links, host: Host) -> Staged[Decision]:
    cause, nonce = decode(call.cause, Cause), nonce_from(call.head, links)
    with_nonce = host.but(cup=lambda seed_of, _: host.cup(seed_of, nonce))
    deciding_it = deciding_again(table, cause, call.seat, call.call.command, nonce, with_nonce)
    entry, after = yield from deciding_it
    drawn, salt = first_drawn(entry.events), decode(cause.first, FirstRoll).salt
    if drawn is None or encode(FirstRoll.of(drawn[0], salt)) != cause.first:
        raise RulesFault("the command no longer makes the roll that was called")
    header = entry.header.but(
        format=CALL_FORMAT, nonce=nonce, source=Source.CALLED, settles=call.seq, links=links
    )
    ending = entry.but(
        header=header,
        events=(*entry.events, Told(FirstRollShown(cause.first), drawn[1])),
        placements=entry.placements and (*entry.placements, UNPLACED),
        cause=encode(Cause(rules=decode(entry.cause, Cause).rules)),
    )
    return _written_again(table, ending, after, host)


def call_off(table: Table, call: OpenCall, host: Host) -> Decision:
    entry, after = perform(table, CallOff(), host)
    header = entry.header.but(format=CALL_FORMAT, settles=call.seq)
    return _written_again(table, entry.but(header=header), after, host)


def deciding_again(
    table: Table, cause: Cause, seat: str | None, command_id: str | None, nonce: bytes, host: Host
) -> Staged[Decision]:
    """From what an entry keeps of its command or its step."""
    if cause.step:
        return performing(table, cause.step, host, seat)
    command = Command(
        action=cause.action,
        args=cause.args,
        actor=cause.actor,
        encounter=cause.encounter,
        force=cause.force,
        faces=cause.faces,
        after=cause.after,
        seat=seat or "",
        id=command_id or "",
        nonce=nonce,
    )
    return deciding(table, command, host)


def _written_again(table: Table, draft: Entry, after: Table, host: Host) -> Decision:
    salt = _secrets(table, host).salt
    entry = write_entry(draft.header, draft.events, table.head, salt, draft.placements, draft.cause)
    return Decision(entry, after.but(head=entry.head, call=None))


def _secrets(table: Table, host: Host) -> Secrets:
    return host.secrets(host.key, table.ledger.epoch, table.lanes, None, table.seq + 1)
