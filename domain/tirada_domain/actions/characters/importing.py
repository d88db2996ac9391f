"""Adding the characters that were read from a file, all or none."""

from collections.abc import Sequence
from typing import Self

from tirada_domain.actions.characters.editing import (
    AddCharacter,
    check_capacity,
    check_quota,
    joining_fields,
)
from tirada_domain.actions.characters.naming import unused_names
from tirada_domain.actions.characters.placing import MOST_COMBATANTS
from tirada_domain.importing.forms import Forms
from tirada_domain.phrases import Phrase, Refusal, phrase
from tirada_domain.play.deeds import TableDirective
from tirada_domain.play.offers import is_in_use
from tirada_domain.play.play import Play
from tirada_domain.play.scene import Focus, Scene
from tirada_domain.records import Record, Stored, convert
from tirada_domain.state.sheets import Sheet
from tirada_domain.state.world import Side
from tirada_domain.ui.fields import NAME, Field, Group, Rows, Values, When


class _Newcomer(Record):
    name: str
    sheet: Stored[Sheet]


class ImportCharacters(TableDirective):
    """Each is added as `AddCharacter` would add them."""

    characters: tuple[_Newcomer, ...]
    side: Side = Side.HEROES
    pc: bool = True
    encounter: str | None = None
    hidden: bool = False
    shelved: bool = False

    gm_only = False
    listed = False

    @classmethod
    def label(cls) -> Phrase:
        return phrase("action.import_characters")

    @classmethod
    def applies(cls, scene: Scene) -> bool:
        return is_in_use(scene)

    @classmethod
    def fields(cls, scene: Scene) -> Sequence[Field]:
        forms = forms_in(scene)
        sheets = (
            Group("sheet", phrase("field.sheet"), tuple(forms.of(kind)), when=When("kind", (name,)))
            for name, kind in forms.kinds.items()
        )
        each = (NAME, forms.kind_field, *sheets)
        rows = Rows("characters", cls.label(), each, most=MOST_COMBATANTS, fewest=1)
        return [*joining_fields(scene), rows]

    @classmethod
    def from_form(cls, values: Values, scene: Scene) -> Self:
        kinds, characters = forms_in(scene).kinds, []
        for place, row in enumerate(convert(values["characters"], list[dict[str, object]])):
            try:
                sheet = kinds[str(row["kind"])].from_form(convert(row["sheet"], dict[str, object]))
            except Refusal as refusal:
                raise refusal.within(f"characters.{place}.sheet") from None
            characters.append({"name": row["name"], "sheet": sheet})
        return convert({**values, "characters": characters}, cls)

    def objection(self, scene: Scene) -> Phrase | None:
        check_capacity(scene.world, self.encounter, len(self.characters))
        check_quota(scene, len(self.characters))
        for addition in self._additions():
            if objection := addition.objection(scene):
                return phrase("sheets.located", place=addition.name, text=objection)
        return None

    def run(self, play: Play) -> None:
        play.focus = Focus(play.focus.ruleset, self.encounter)
        names = unused_names(play, [each.name for each in self.characters])
        for addition in self._additions():
            if self.shelved:
                addition.run(play)
            else:
                addition.enrol_as(play, next(names))

    def _additions(self) -> list[AddCharacter]:
        how = self.side, self.pc, 1, self.encounter, self.hidden, self.shelved
        return [AddCharacter(each.name, each.sheet, *how) for each in self.characters]


def forms_in(scene: Scene) -> Forms:
    return Forms(scene.ruleset, scene.options(scene.ruleset.options))
