"""What the tests of moves that take several entries share."""

from tirada_domain.engine.decide import decide
from tirada_domain.play.rolls import Rolled
from tirada_testing import Actor


def rollers(table, key, since=0):
    return [each.who.id for each in table.events(Rolled, since) if each.label.key == key]


def leave_the_encounter(table):
    for each in table.scene().cast:
        Actor(table, each.id).manage("transfer", destination=None)
    table.encounter_id = None


def interrupt(table, action, **args):
    """Keeps a command's first entry alone, as if the server stopped there."""
    table._keep(*decide(table.table, table.command(action, args), table.host()))
    assert table.table.ledger.unfinished
