"""The work that remains of an action, as plain data: it can wait for days, and outlive a deploy."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from tirada_domain.phrases import Phrase
from tirada_domain.play.scene import Focus, Scene, Tally
from tirada_domain.records import Record, Stored, Tagged, missing_hook
from tirada_domain.ui.fields import Field, Values
from tirada_domain.ui.widgets import Preview, Widget

if TYPE_CHECKING:
    from tirada_domain.play.play import Play


class Step(Tagged):
    """A small piece of a resolution. It holds ids and choices, and looks up the rest as it runs."""

    def run(self, play: "Play") -> "Steps":
        """May roll and emit events. The steps returned go in front of those that remain."""
        raise missing_hook(type(self), "run")


Steps = Sequence[Step] | None


class SlowStep(Step):
    """One of a long run. An entry that has had enough stops before it, and a later one goes on."""

    def workload(self, scene: Scene) -> int:
        """Roughly its CPU time, in tenths of a millisecond."""
        raise missing_hook(type(self), "workload")


class AtOnce(Step, tag="at_once/1"):
    """Runs each branch as far as it goes, so that one's question doesn't hold up another's.

    The steps that follow it wait until every branch has ended.
    """

    branches: tuple[tuple[Stored[Step], ...], ...]

    @classmethod
    def each(cls, steps: Iterable[Step]) -> "AtOnce":
        """With a branch for each step."""
        return cls(tuple((step,) for step in steps))


class Postponed(Record):
    """A resolution that goes on in a later entry."""

    focus: Focus
    resolution: int
    actor: str | None
    aside: bool
    steps: tuple[Stored[Step], ...]
    tallies: dict[str, Tally]
    sender: str | None = None


class Ask(Record):
    text: Phrase
    fields: Sequence[Field]
    """Their defaults are the question's default answer, and must always be accepted."""
    widgets: Sequence[Widget] = ()
    suggests: bool = False
    """Its form starts with the question's `default`, and not with the fields' own."""


class Question(Step):
    """A step that waits for the GM."""

    Reply: ClassVar[type[Record]]
    """A record of the fields' values."""
    leads_to_play: ClassVar[bool] = False
    """If it was asked aside, the questions that follow its answer hold up play all the same."""

    def addressee(self) -> str | None:
        return None

    def ask(self, scene: Scene) -> Ask | None:
        """What to ask as things now stand, or None if there is no longer anything to decide."""
        raise missing_hook(type(self), "ask")

    def default(self, scene: Scene) -> Values:
        """The answer for someone who gives none, where it isn't simply the fields' defaults."""
        return {}

    def objection(self, scene: Scene, reply: Any) -> Phrase | None:
        """Why answers that are each allowed don't go together."""
        return None

    def preview(self, scene: Scene, reply: Any) -> Preview:
        return Preview()

    def answer(self, play: "Play", reply: Any) -> Steps:
        raise missing_hook(type(self), "answer")

    def run(self, play: "Play") -> Steps:
        """What happens when there is nothing to ask."""
        return None


class CharacterQuestion(Question):
    """A step that waits for whoever plays a character."""

    character: str

    def addressee(self) -> str:
        return self.character
