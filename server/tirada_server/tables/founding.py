"""A new table: its first entries, decided in memory and then stored all at once."""

from tirada_domain.actions.encounters import AddDemo, PlayAlone
from tirada_domain.actions.seating import TakeSeat, seat_id
from tirada_domain.actions.table import BeginEpoch, Found
from tirada_domain.log.entry import Entry
from tirada_domain.play.decide import perform
from tirada_domain.play.steps import Step
from tirada_domain.table.state import NO_PAST, Table
from tirada_server.tables.journal import as_stored
from tirada_server.tables.passes import issue_seat, issue_shared, new_table_id
from tirada_server.tables.session import EPOCH_BYTES
from tirada_server.tables.surroundings import Surroundings

KEY_BYTES = 32

_FIRST_GM = seat_id(1)


class Founding:
    def __init__(self, surroundings: Surroundings) -> None:
        entropy = surroundings.entropy
        self.id = new_table_id(entropy)
        self.gm = issue_seat(self.id, entropy)
        self.invite = issue_shared(self.id, "invite", self.gm.token, entropy)
        self.watch = issue_shared(self.id, "watch", self.gm.token, entropy)
        self._surroundings = surroundings
        self._key = entropy(KEY_BYTES)
        self._table = Table()
        self._entries: list[Entry] = []

    def found(self, title: str, ruleset: str, options: dict[str, object], gm_name: str) -> None:
        epoch = BeginEpoch(self._surroundings.entropy(EPOCH_BYTES))
        passes = (self.gm.kept, self.invite.kept, self.watch.kept)
        self._perform(Found(title, ruleset, options, gm_name, *passes, epoch))

    def add_demo(self, demo: str) -> None:
        self._perform(AddDemo(demo), _FIRST_GM)

    def seat_alone(self, name: str) -> str:
        """Seats the one player of the demo, and returns their token."""
        player = issue_seat(self.id, self._surroundings.entropy)
        self._perform(TakeSeat(name, player.kept))
        self._perform(PlayAlone(seat_id(self._table.seq)), _FIRST_GM)
        return player.token

    async def store(self) -> None:
        entries = [as_stored(entry) for entry in self._entries]
        await self._surroundings.store.create(self.id, self._key, entries)

    def _perform(self, step: Step, seat: str | None = None) -> None:
        host = self._surroundings.host(self._key, NO_PAST)
        entry, self._table = perform(self._table, step, host, seat)
        self._entries.append(entry)
