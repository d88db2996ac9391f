"""What a viewer may do. A command is checked against the very form that was offered."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Any

from msgspec import Struct

from tirada_domain.log.threads import OUT_OF_CHARACTER
from tirada_domain.phrases import Code, Phrase, Refusal, phrase
from tirada_domain.play.deeds import Action, Deed, DeedType, Directive
from tirada_domain.play.rulebook import Rulebook
from tirada_domain.play.scene import Focus, Gone, Scene
from tirada_domain.state.seats import Role
from tirada_domain.state.world import Character, Encounter
from tirada_domain.ui.edits import rebased
from tirada_domain.ui.fields import Field, Values, fill


class _Examined(Struct):
    """What is known of the offer that a viewer last opened."""

    asked: object
    obstacle: Phrase | None
    fields: Sequence[Field] | None = None
    faultless: Deed | None = None
    """The last way of filling it in that met no objection."""


class Offered(Struct):
    """A deed, as it stands before one viewer."""

    deed: type[Deed]
    scene: Scene
    actor: Character | None = None
    busy: bool = False
    _taken: tuple[Values, Values] | None = None
    """What `take` was given, and what it read there."""

    def obstacle(self) -> Phrase | None:
        raise NotImplementedError

    def fields(self) -> Sequence[Field]:
        raise NotImplementedError

    def values(self) -> Values | None:
        raise NotImplementedError

    def examined_obstacle(self) -> Phrase | None:
        """The `obstacle`, for a viewer who is about to fill in the `form`."""
        return self._examined().obstacle

    def form(self) -> Sequence[Field]:
        return self._form(self._examined())

    def take(self, given: Values, *, waive: bool = False) -> tuple[Deed, Phrase | None]:
        """The deed as it was asked for, and the first thing that had to be waived, if any."""
        try:
            known = self._examined()
            if (obstacle := known.obstacle) and not waive:
                raise Refusal(obstacle)
            edited = _as_edited(self.values(), given)
            values, unavailable = _filled(self._form(known), edited, waive)
            self._taken = edited, dict(values)
            if self.actor:
                values["actor"] = self.actor.id
            if self.deed.open_ended:
                values["given"] = given
            deed = self.deed.from_form(values, self.scene)
            objection = None if deed == known.faultless else deed.objection(self.scene)
        except Gone:
            raise Refusal(phrase("offer.gone")) from None
        if objection and not waive:
            raise Refusal(objection)
        known.faultless = None if objection or deed.open_ended else deed
        return deed, obstacle or unavailable or objection

    @property
    def filled_in(self) -> Values:
        """What `take` read, with the defaults."""
        assert self._taken
        return self._taken[1]

    def understood(self, deed: Deed) -> dict[str, Any]:
        """What `take` made that deed from, less all that it ignored: nothing else is stored."""
        assert self._taken
        given, read = self._taken
        return dict(_as_read(given, {**deed.further_values(self.scene), **read}))

    def _examined(self) -> _Examined:
        """A viewer fetches a form, previews it and then sends it, with the table standing still."""
        scene = self.scene
        if scene.focus.encounter is None:  # these are quick, and tables share the empty world
            return _Examined(None, self.obstacle())
        asked, derived = (self.deed, self.actor, self.busy, scene.backdrop.seq), scene.derived
        last: _Examined | None = derived.get(_Examined)
        if last is None or last.asked != asked:
            last = derived[_Examined] = _Examined(asked, self.obstacle())
        return last

    def _form(self, known: _Examined) -> Sequence[Field]:
        if known.fields is None:
            known.fields = self.fields()
        return known.fields


class _OfferedAction(Offered):
    deed: type[Action]
    scene: Scene
    actor: Character

    def obstacle(self) -> Phrase | None:
        if self.busy and self.deed.waits:
            return phrase("offer.busy", who=self.actor.who)
        scene, actor = self.scene, self.actor
        return scene.barred_from(actor, self.deed.kind()) or self.deed.obstacle(scene, actor)

    def fields(self) -> Sequence[Field]:
        return self.deed.fields(self.scene, self.actor)

    def values(self) -> Values | None:
        return self.deed.values(self.scene, self.actor)


class _OfferedDirective(Offered):
    deed: type[Directive]

    def obstacle(self) -> Phrase | None:
        return self.deed.obstacle(self.scene)

    def fields(self) -> Sequence[Field]:
        return self.deed.fields(self.scene)

    def values(self) -> Values | None:
        return self.deed.values(self.scene)


def _filled(
    fields: Sequence[Field], given: Values, waive: bool
) -> tuple[dict[str, object], Phrase | None]:
    try:
        return fill(fields, given), None
    except Refusal as refusal:
        if not waive:
            raise
        return fill([field.waived() for field in fields], given), refusal.reason


def _as_read(given: object, read: object) -> Any:
    """What was left out stays out, since a default sent as a choice may be read otherwise."""
    if given is read:
        return given
    if isinstance(read, dict) and isinstance(given, Mapping):
        return {name: _as_read(given[name], read[name]) for name in given if name in read}
    if isinstance(read, list) and isinstance(given, list):
        return [_as_read(*pair) for pair in zip(given, read, strict=True)]
    return given if given is None or read is None else read


def _as_edited(values: Values | None, given: Values) -> Values:
    """A sender who says what their form started from changes only what differs from that."""
    if not values:
        return given
    if isinstance(start := given.get("edited_from"), Mapping):
        given = rebased(start, given, values)
    return _laid_over(values, given)


def _laid_over(values: Values, given: Values) -> Values:
    """An edit need name only what it changes."""
    merged = {**values, **given}
    for name, value in values.items():
        if isinstance(value, Mapping) and isinstance(change := given.get(name), Mapping):
            merged[name] = _laid_over(value, change)
    return merged


Wanted = Callable[[DeedType], bool]


def _any(_deed: DeedType) -> bool:
    return True


def for_character(
    scene: Scene, actor: Character, *, busy: bool, wanted: Wanted = _any
) -> list[Offered]:
    """`busy` is the scene's `is_busy`, unless the offers are for a later turn."""
    if not _may_play(scene, actor):
        return []
    deeds = _actions(scene.backdrop.rulebook, actor.ruleset, scene.viewer.role, wanted)
    return _open_to(scene.on(Focus(actor.ruleset, actor.encounter)), actor, busy, deeds)


def for_encounter(scene: Scene, encounter: Encounter, wanted: Wanted = _any) -> list[Offered]:
    if not encounter.is_known_to(scene.viewer):
        return []
    deeds = _directives(scene.backdrop.rulebook, encounter.ruleset, scene.viewer.role, wanted)
    return _open_in(scene.on(Focus(encounter.ruleset, encounter.id)), deeds)


def for_table(scene: Scene, wanted: Wanted = _any) -> list[Offered]:
    deeds = _table_directives(scene.backdrop.rulebook, scene.viewer.role, wanted)
    return [each for deed in deeds for each in _open_in(_on_the_table(scene, deed), [deed])]


def _open_to(
    scene: Scene, actor: Character, busy: bool, deeds: Iterable[type[Action]]
) -> list[Offered]:
    fighting = scene.fighting
    return [
        _OfferedAction(deed, scene, actor, busy)
        for deed in deeds
        if (fighting or not deed.needs_fight) and (not actor.shelved or deed.on_shelf)
        if deed.applies(scene, actor)
    ]


def _open_in(scene: Scene, deeds: Iterable[type[Directive]]) -> list[Offered]:
    begun = scene.ruleset.opening if scene.fighting else None
    return [_OfferedDirective(it, scene) for it in deeds if it is not begun and it.applies(scene)]


def about(scene: Scene, actor: str | None, encounter: str | None, wanted: Wanted) -> list[Offered]:
    """Those that apply to a character, an encounter or (with neither) the table."""
    if actor:
        who = scene.world.characters.get(actor)
        return for_character(scene, who, busy=scene.is_busy(who), wanted=wanted) if who else []
    if encounter:
        place = scene.world.encounters.get(encounter)
        return for_encounter(scene, place, wanted) if place else []
    return for_table(scene, wanted)


@lru_cache(maxsize=256)
def _actions(rulebook: Rulebook, ruleset: str, role: Role, wanted: Wanted) -> list[type[Action]]:
    return [deed for deed in rulebook.actions[ruleset] if _may_ask(role, deed) and wanted(deed)]


@lru_cache(maxsize=256)
def _directives(
    rulebook: Rulebook, ruleset: str, role: Role, wanted: Wanted
) -> list[type[Directive]]:
    deeds = (deed for deed in rulebook.directives[ruleset] if deed.needs_encounter)
    return [deed for deed in deeds if _may_ask(role, deed) and wanted(deed)]


@lru_cache(maxsize=256)
def _table_directives(rulebook: Rulebook, role: Role, wanted: Wanted) -> list[type[Directive]]:
    return [deed for deed in rulebook.table_directives if _may_ask(role, deed) and wanted(deed)]


def find(scene: Scene, action: str, actor: str | None, encounter: str | None) -> Offered:
    """What a command names. An actor or encounter may be left out if only one fits."""
    deed = scene.backdrop.rulebook.deeds.get(action)
    if deed is None:
        raise Refusal(phrase("offer.unknown", action=action[:60]), Code.BAD_REQUEST)
    if not _may_ask(scene.viewer.role, deed):
        watching = scene.viewer.role is Role.SPECTATOR
        raise Refusal(phrase("offer.watching" if watching else "offer.gm_only"), Code.FORBIDDEN)
    owner = scene.backdrop.rulebook.owners.get(deed)
    found: list[Offered] = []
    if issubclass(deed, Action):
        who = _character_meant(scene, actor)
        if owner in (None, who.ruleset):
            inside = scene.on(Focus(who.ruleset, who.encounter))
            found = _open_to(inside, who, scene.is_busy(who), [deed])
    elif owner in (None, (inside := _place_meant(scene, deed, encounter)).focus.ruleset):
        found = _open_in(inside, [deed])
    if not found:
        raise Refusal(phrase("offer.not_now", action=deed.label()))
    return found[0]


def is_in_use(scene: Scene) -> bool:
    """Whether the scene's ruleset is the table's, or that of an encounter that the viewer sees."""
    return scene.focus.ruleset == scene.ledger.ruleset or any(
        encounter.ruleset == scene.focus.ruleset and encounter.is_known_to(scene.viewer)
        for encounter in scene.world.encounters.values()
    )


def _character_meant(scene: Scene, named: str | None) -> Character:
    # One refusal serves for a stranger's character, a hidden one and none, to give nothing away.
    characters = scene.world.characters
    meant = characters.values() if named is None else filter(None, [characters.get(named)])
    fitting = [character for character in meant if _may_play(scene, character)]
    if len(fitting) == 1:
        return fitting[0]
    own = [each for each in scene.played if named in (None, each.id)]
    if own and not fitting:
        raise Refusal(phrase("offer.backstage", who=own[0].who), Code.FORBIDDEN)
    if named:
        raise Refusal(phrase("offer.not_your_character"), Code.FORBIDDEN)
    raise Refusal(phrase("offer.which_character"), Code.BAD_REQUEST)


def _place_meant(scene: Scene, deed: type[Directive], named: str | None) -> Scene:
    if not deed.needs_encounter:
        if not (deed.has_thread and named):
            return _on_the_table(scene, deed)
        if named == OUT_OF_CHARACTER:
            return scene.on(scene.focus.but(out_of_character=True))
    fitting = [
        encounter
        for encounter in scene.world.encounters.values()
        if named in (None, encounter.id) and encounter.is_known_to(scene.viewer)
    ]
    if len(fitting) != 1:
        raise Refusal(phrase("offer.which_encounter"), Code.BAD_REQUEST)
    return scene.on(Focus(fitting[0].ruleset, fitting[0].id))


def _on_the_table(scene: Scene, deed: type[Directive]) -> Scene:
    owner = scene.backdrop.rulebook.owners.get(deed)
    focus = Focus(owner or scene.ledger.ruleset)
    return scene if focus == scene.focus else scene.on(focus)


def _may_ask(role: Role, deed: type[Deed]) -> bool:
    return role is Role.GM or (role is Role.PLAYER and not deed.gm_only)


def _may_play(scene: Scene, character: Character) -> bool:
    return scene.controls(character) and not scene.is_shut_out(character.encounter)
