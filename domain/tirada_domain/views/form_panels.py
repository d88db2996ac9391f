"""What a viewer may do and answer, as forms."""

from collections.abc import Callable, Sequence
from functools import cache
from inspect import getattr_static

from tirada_domain.actions.table.chat import Say
from tirada_domain.actions.table.rolling import RollDice
from tirada_domain.log.table import Missing
from tirada_domain.phrases import Code, Phrase, Refusal, phrase
from tirada_domain.play import offers
from tirada_domain.play.deeds import Action, Deed, DeedType, Directive
from tirada_domain.play.offers import Offered
from tirada_domain.play.prompts import Posed, may_answer, pose_again
from tirada_domain.play.scene import Scene
from tirada_domain.play.steps import Ask, Question
from tirada_domain.stages import Staged, finish
from tirada_domain.state.world import Prompt
from tirada_domain.ui.fields import Field, Values, fill
from tirada_domain.views.panels import Forecast, MenuEntry, Offer, PromptForm


def is_in_play(deed: DeedType) -> bool:
    return deed.menu in ("play", "more") or deed in (Say, RollDice)


def _is_listed(deed: DeedType) -> bool:
    return deed.listed


def offers_about(scene: Scene, actor: str | None, encounter: str | None) -> list[Offer]:
    """All that is open for a character, an encounter or (with neither) the table."""
    return finish(forms_about(scene, actor, encounter))


def forms_about(scene: Scene, actor: str | None, encounter: str | None) -> Staged[list[Offer]]:
    """The same, in stages."""
    forms = []
    for offered in offers.about(scene, actor, encounter, _is_listed):
        yield
        forms.append(full_offer(offered, waivable=scene.viewer.is_gm))
    return forms


def find_listed(scene: Scene, action: str, actor: str | None, encounter: str | None) -> Offered:
    """Refuses as a command for it would."""
    offered = offers.find(scene, action, actor, encounter)
    if not offered.deed.listed:
        raise Refusal(phrase("offer.unknown", action=action), Code.BAD_REQUEST)
    return offered


def one_offer(offered: Offered) -> Offer:
    return _offer(offered, offered.examined_obstacle(), offered.form, offered.scene.viewer.is_gm)


def first_forecast(offered: Offered, given: Values) -> Forecast | None:
    """None if it needs more than those values, or would refuse them: `preview` then says why."""
    try:
        deed, _ = offered.take(given)
        return Forecast(offered.filled_in, deed.preview(offered.scene))
    except (Refusal, Missing):
        return None


def menu_entry(offered: Offered) -> MenuEntry:
    kind, label, group, previews, formless = _fixed_parts(offered.deed)
    actor, encounter = offered.actor.id if offered.actor else None, offered.scene.focus.encounter
    entry = MenuEntry(kind, label, group, actor, encounter, offered.obstacle(), previews, formless)
    deed = offered.deed
    if deed.buttons_for and issubclass(deed, Action) and offered.actor and not entry.unavailable:
        buttons = tuple(deed.buttons(offered.scene, offered.actor))
        return entry.but(buttons_for=deed.buttons_for, buttons=buttons)
    return entry


@cache
def _fixed_parts(deed: DeedType) -> tuple[str, Phrase, str, bool, bool]:
    base = Action if issubclass(deed, Action) else Directive
    formless = getattr_static(deed, "fields") is getattr_static(base, "fields")
    return deed.kind(), deed.label(), deed.menu, deed.preview is not Deed.preview, formless


def full_offer(offered: Offered, *, waivable: bool = False) -> Offer:
    return _offer(offered, offered.obstacle(), offered.fields, waivable)


def _offer(
    offered: Offered, obstacle: Phrase | None, fields: Callable[[], Sequence[Field]], waivable: bool
) -> Offer:
    deed, with_form = offered.deed, waivable or not obstacle
    kind, label, group, previews, _ = _fixed_parts(deed)
    return Offer(
        id=kind,
        label=label,
        group=group,
        fields=tuple(fields()) if with_form else (),
        actor=offered.actor.id if offered.actor else None,
        encounter=offered.scene.focus.encounter,
        unavailable=obstacle,
        values=offered.values() if with_form else None,
        previews=previews,
        buttons_for=deed.buttons_for,
    )


def prompt_forms(scene: Scene, *, with_forecast: bool = False) -> list[PromptForm]:
    """The `prompts` panel. The forecast is for the first that is the viewer's own to answer."""
    forms = []
    for prompt in scene.world.answerable():
        if may_answer(scene, prompt):
            form = _form(scene, prompt, posed := pose_again(prompt, scene))
            if with_forecast and posed and form.previews and not form.borrowed:
                form, with_forecast = form.but(forecast=_forecast(posed, form)), False
            forms.append(form)
    return forms


def _forecast(posed: Posed, form: PromptForm) -> Forecast | None:
    try:
        args = fill(form.fields, form.values or {})
        return Forecast(args, posed.question.preview(posed.scene, posed.reply(args)))
    except Refusal:
        return None


def _form(scene: Scene, prompt: Prompt, posed: Posed | None) -> PromptForm:
    ask = posed.ask if posed else Ask(phrase("prompt.lapsed"), ())
    return PromptForm(
        id=prompt.id,
        text=ask.text,
        fields=tuple(ask.fields),
        widgets=tuple(ask.widgets),
        character=prompt.character,
        encounter=prompt.encounter,
        previews=posed is not None and type(posed.question).preview is not Question.preview,
        aside=prompt.aside,
        values=posed.question.default(posed.scene) if posed and ask.suggests else None,
        borrowed=scene.player_of(prompt.character) not in (None, scene.viewer.seat),
        deadline=scene.ledger.deadline(prompt.id),
    )
