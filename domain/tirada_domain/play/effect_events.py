"""The events that change a character's effects and counters."""

from tirada_domain.log.events import Event
from tirada_domain.phrases import Label, Phrase, Who, phrase
from tirada_domain.state.counters import AddedCounter
from tirada_domain.state.effects import ActiveEffect, Ends
from tirada_domain.state.world import World


class EffectSet(Event, tag="effect_set/1"):
    """Begins or renews one. It is the GM's alone, since it may name someone hidden."""

    who: Who
    active: ActiveEffect

    def evolve(self, world: World) -> World:
        effects = {each.id: each for each in (*world.characters[self.who.id].effects, self.active)}
        return world.with_character(self.who.id, effects=tuple(effects.values()))


class EffectCounted(Event, tag="effect_counted/1"):
    """It is nearer its end. A round can count thousands, so this doesn't repeat the effect."""

    who: Who
    id: str
    ends: Ends
    rounds: int

    def evolve(self, world: World) -> World:
        effects = tuple(
            each.but(effect=each.effect.but(ends=self.ends, rounds=self.rounds))
            if each.id == self.id
            else each
            for each in world.characters[self.who.id].effects
        )
        return world.with_character(self.who.id, effects=effects)


class EffectBegan(Event, tag="effect_began/1"):
    who: Who
    name: Label
    until: Phrase
    by: str = ""
    """The name of the seat that applied it by hand."""
    cites: str = ""

    def narrate(self) -> Phrase:
        key = "effect.applied" if self.by else "effect.began"
        return phrase(key, name=self.by, who=self.who, effect=self.name, until=self.until)

    def rule_cited(self) -> str:
        return self.cites


class EffectEnded(Event, tag="effect_ended/1"):
    who: Who
    id: str
    name: Label
    by: str = ""

    def evolve(self, world: World) -> World:
        kept = (each for each in world.characters[self.who.id].effects if each.id != self.id)
        return world.with_character(self.who.id, effects=tuple(kept))

    def narrate(self) -> Phrase:
        key = "effect.lifted" if self.by else "effect.ended"
        return phrase(key, name=self.by, who=self.who, effect=self.name)


class CounterChanged(Event, tag="counter_changed/1"):
    who: Who
    id: str
    name: Label
    before: int
    after: int
    why: Label = ""

    def evolve(self, world: World) -> World:
        character = world.characters[self.who.id]
        if all(each.id != self.id for each in character.added_counters):
            counts = {**character.counts, self.id: self.after}
            return world.with_character(self.who.id, counts=counts)
        counters = tuple(
            each.but(value=self.after) if each.id == self.id else each
            for each in character.added_counters
        )
        return world.with_character(self.who.id, added_counters=counters)

    def narrate(self) -> Phrase:
        key = "counter.changed_for" if self.why else "counter.changed"
        figures = {"before": self.before, "after": self.after}
        return phrase(key, who=self.who, counter=self.name, why=self.why, **figures)


class CountersSet(Event, tag="counters_set/1"):
    """Replaces those that were added at the table."""

    who: Who
    counters: tuple[AddedCounter, ...]

    def evolve(self, world: World) -> World:
        return world.with_character(self.who.id, added_counters=self.counters)
