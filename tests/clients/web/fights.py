"""Playing a fight in browsers, whoever's turn the dice make it."""

MOST_STEPS = 80


async def answer(visitor):
    await visitor.prompt.locator("[type=submit], .answers button:enabled").first.click()


async def play_until(done, people, take_turn, answer=answer):
    """Whoever is asked gives an answer, and whoever is up calls `take_turn(visitor)`."""
    for _ in range(MOST_STEPS):
        seq = max(each.seq for each in people)
        for each in people:
            await each.reach(seq)
        if await done():
            return
        if asked := await _first(people, ".prompt"):
            await answer(asked)
        elif up := await _first(people, ".waiting[data-whose=mine]"):
            await up.actions.locator("[data-action]").first.wait_for(state="attached")
            await take_turn(up)
        else:
            raise AssertionError("nobody is shown as awaited")
        await (asked or up).reach(seq + 1)
    raise AssertionError("the fight never got there")


async def _first(people, selector):
    for each in people:
        if await each.page.locator(selector).count():
            return each
    return None


def first_of(*actions):
    """A way to take a turn: the first of these actions that is available, as its form stands."""

    async def take_turn(visitor):
        for action in actions:
            if await visitor.actions.locator(f'[data-action="{action}"]').count():
                return await take(visitor, action)
        raise AssertionError(f"none of {actions} in {await visitor.actions.inner_text()}")

    return take_turn


async def take(visitor, action):
    """Some actions open a form, and some go at a click."""
    before = visitor.seq
    await visitor.begin(action)
    await visitor.settle()
    if await visitor.form.count():
        await visitor.submit()
    await visitor.reach(before + 1)


def in_round(visitor, number):
    async def done():
        return f"Round {number}" in await visitor.waiting.locator("b").all_text_contents()

    return done
