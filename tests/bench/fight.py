"""The fight of twenty, as every request that browsers make for it, and as boardgame.io's state."""

import json
from base64 import b64encode

import msgspec

from tests.bench.tables import fight_on, issued, seats_of
from tirada_domain.engine.decide import survey
from tirada_domain.log.table import NO_PAST
from tirada_domain.ui.fields import Choice, Target, Toggle, fill
from tirada_domain.views.cache import ViewCache
from tirada_domain.views.form_panels import find_listed, first_forecast, one_offer, prompt_forms
from tirada_domain.views.subscriptions import Subscription

_MOST_BUTTONS = 6


def script(table, commands):
    """Each command's frames and their seats, to send to any table `issued` from this one.

    `tests/clients/web/test_forms_on_demand.py` holds the page to these requests.
    """
    table = issued(table)
    gm, before, steps = seats_of(table)[0], table.table, []
    chosen = None
    for command in fight_on(table, commands):
        scene = survey(before, before.ledger.viewer(command.seat), table.rulebook, NO_PAST)
        leading_up = _to_an_answer if command.action == "answer" else _to_an_action
        requests = [(command.seat, each) for each in leading_up(scene, command)]
        chosen = command.actor if command.actor and command.seat == gm else chosen
        if _must_ask_for_a_menu(table.rulebook, before, gm, chosen):
            requests.insert(
                0,
                (gm, {"op": "offers", "actor": chosen, "menu": True, "more": False, "patch": True}),
            )
        steps.append([(seats_of(table).index(seat), _frame(each)) for seat, each in requests])
        before = table.table
    return steps


def _to_an_action(scene, command):
    about = {"action": command.action, "actor": command.actor}
    offered = find_listed(scene, command.action, command.actor, command.encounter)
    offer = one_offer(offered)
    assert offer.group != "more", "the page would have had to unfold it"
    yield {"op": "form", "patch": True, "forecast": {}, **about}
    comes_with_the_form = bool(offer.previews and first_forecast(offered, {}))
    if offer.fields or offer.previews:
        for args in _as_filled_in(offer.fields, {}, command.args)[comes_with_the_form:]:
            yield {"op": "preview", **about, "args": args}
    yield _act(command.but(args=fill(offer.fields, command.args)))


def _to_an_answer(scene, command):
    prompts = prompt_forms(scene, with_forecast=True)
    [prompt] = [each for each in prompts if each.id == command.args["prompt"]]
    if prompt.previews and not _is_drawn_as_buttons(prompt.fields):
        forecasts = _as_filled_in(prompt.fields, prompt.values or {}, command.args)
        for args in forecasts[bool(prompt.forecast) :]:
            yield {"op": "preview", "action": "answer", "args": {**args, "prompt": prompt.id}}
    yield _act(command)


def _as_filled_in(fields, start, chosen):
    """A forecast is shown as the form opens, and again if it is then changed."""
    first, last = fill(fields, start), fill(fields, chosen)
    return [first] if first == last else [first, last]


def _is_drawn_as_buttons(fields):
    match fields:
        case [Toggle()]:
            return True
        case [Choice() as choice] if not isinstance(choice, Target):
            return len(choice.options) <= _MOST_BUTTONS
    return False


def _must_ask_for_a_menu(rulebook, table, gm, chosen):
    """A GM who has chosen someone other than the first one up asks again after each command."""
    view = ViewCache(rulebook).view(table, table.ledger.viewer(gm), Subscription(menu=True))
    panels = {name.partition(":")[0]: msgspec.msgpack.decode(each) for name, each in view.items()}
    up = [wait["character"] for wait in panels["encounter"]["waits"] if wait["reason"] == "turn"]
    return chosen in up and all(entry.get("actor") != chosen for entry in panels["offers"])


def _act(command):
    request = {"op": "act", **msgspec.structs.asdict(command)}
    return {name: value for name, value in request.items() if value is not None and name != "seat"}


def _frame(request):
    return b64encode(msgspec.msgpack.encode({"id": "question", **request})).decode()


def cast_as_json(table):
    """The same twenty characters, with their sheets and tokens."""
    return json.dumps(msgspec.to_builtins(table.scene().cast))
