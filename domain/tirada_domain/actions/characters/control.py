"""Who plays a character, who can see them, and what they do when nobody is asked."""

from collections.abc import Sequence
from typing import ClassVar, Self

from tirada_domain.actions.characters.hiding import SecrecySet
from tirada_domain.actions.characters.placing import Management, note
from tirada_domain.log.events import LedgerEvent
from tirada_domain.phrases import Phrase, Who, phrase
from tirada_domain.play.deeds import TableDirective
from tirada_domain.play.orders import StandingOrder, TakeDefaults
from tirada_domain.play.play import Play
from tirada_domain.play.scene import Scene
from tirada_domain.records import Stored, convert, without
from tirada_domain.state.ledger import Ledger
from tirada_domain.state.seats import Audience, Role
from tirada_domain.state.sheets import Order
from tirada_domain.state.world import Character
from tirada_domain.ui.fields import Choice, Field, Option, Target, Toggle, Values


class HandedOver(LedgerEvent, tag="handed_over/1"):
    who: Who
    seat: str | None
    name: str | None

    def record(self, ledger: Ledger) -> Ledger:
        others = without(ledger.controllers, self.who.id)
        return ledger.but(controllers={**others, self.who.id: self.seat} if self.seat else others)

    def narrate(self) -> Phrase:
        key = "character.handed_over" if self.seat else "character.handed_back"
        return phrase(key, who=self.who, name=self.name)


class OrdersSet(LedgerEvent, tag="orders_set/1"):
    character: str
    orders: tuple[Stored[Order], ...]

    def record(self, ledger: Ledger) -> Ledger:
        others = without(ledger.orders, self.character)
        return ledger.but(orders={**others, self.character: self.orders} if self.orders else others)


def give_control(play: Play, character: Character, seat: str | None) -> None:
    """The last player's standing orders were their own secret, and go with them."""
    if play.ledger.controllers.get(character.id) and character.id in play.ledger.orders:
        set_orders(play, character.id, ())
    name = play.ledger.seats[seat].name if seat else None
    play.announce(HandedOver(character.who, seat, name))


def set_orders(play: Play, character_id: str, orders: Sequence[Order]) -> None:
    """Orders with conditions come before those that would answer anything."""
    ranked = tuple(sorted(orders, key=lambda order: isinstance(order, TakeDefaults)))
    play.emit(
        OrdersSet(character_id, ranked), Audience.of(play.ledger.controllers.get(character_id))
    )


class HandOver(Management, tag="hand_over"):
    seat: str | None

    gm_only = False

    @classmethod
    def fields(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        seats = scene.ledger.seats.values()
        players = tuple(Option(seat.id, seat.name) for seat in seats if seat.role is Role.PLAYER)
        label, hint = phrase("field.player"), phrase("field.player.hint")
        return [Choice("seat", label, players, optional=True, hint=hint)]

    def run(self, play: Play) -> None:
        give_control(play, play.character(self.actor), self.seat)


class Claim(TableDirective, tag="claim"):
    """A newcomer picks a PC that nobody plays, without waiting for the GM."""

    character: str

    menu = "play"
    gm_only = False

    @classmethod
    def applies(cls, scene: Scene) -> bool:
        return not (scene.viewer.is_gm or scene.ids_played()) and bool(cls._free(scene))

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        return [Target("character", phrase("field.character"), cls._free(scene))]

    @classmethod
    def _free(cls, scene: Scene) -> tuple[Option, ...]:
        return tuple(
            Option(each.id, each.name)
            for each in scene.world.characters.values()
            if each.pc and not each.sheet.vessel and not scene.seat_of(each) and scene.sees(each)
        )

    def run(self, play: Play) -> None:
        set_orders(play, self.character, ())
        give_control(play, play.character(self.character), play.sender.seat)


class SetSecrecy(Management, tag="set_secrecy"):
    hidden: bool
    shown: bool

    @classmethod
    def fields(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        return [
            Toggle("hidden", phrase("field.hidden"), actor.hidden),
            Toggle("shown", phrase("field.shown"), actor.shown),
        ]

    def run(self, play: Play) -> None:
        before = play.character(self.actor)
        play.emit(SecrecySet(before.who, self.hidden, self.shown))
        if before.hidden and not self.hidden:
            note(play, before, "character.appeared")


class SetOrder(Management):
    order: Stored[StandingOrder]

    gm_only = False
    order_kind: ClassVar[type[StandingOrder]]

    @classmethod
    def label(cls) -> Phrase:
        return phrase("action.set_order", order=cls.order_kind.label())

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return not actor.sheet.vessel and cls.order_kind.applies(scene, actor)

    @classmethod
    def fields(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        return cls.order_kind.fields(scene, actor)

    @classmethod
    def from_form(cls, values: Values, scene: Scene) -> Self:
        return cls(str(values["actor"]), convert(values, cls.order_kind))

    def run(self, play: Play) -> None:
        others = _orders_but(play, self.actor, self.order.kind())
        set_orders(play, self.actor, [*others, self.order])


class DropOrder(Management, tag="drop_order"):
    order: str

    gm_only = False

    @classmethod
    def applies(cls, scene: Scene, actor: Character) -> bool:
        return actor.id in scene.ledger.orders

    @classmethod
    def fields(cls, scene: Scene, actor: Character) -> Sequence[Field]:
        orders = tuple(
            Option(each.kind(), each.describe()) for each in scene.ledger.orders[actor.id]
        )
        return [Choice("order", phrase("field.order"), orders)]

    def run(self, play: Play) -> None:
        set_orders(play, self.actor, _orders_but(play, self.actor, self.order))


def _orders_but(scene: Scene, character_id: str, kind: str) -> list[Order]:
    return [order for order in scene.ledger.orders.get(character_id, ()) if order.kind() != kind]
