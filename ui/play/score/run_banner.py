"""Above a replayed run of the testbed: which run it is, and what went wrong in it."""

from banditlab.testbed.single_runs.run_story import RunStory

from ...widgets.buttons import button, set_caption
from ...widgets.labels import unbroken, wrapped
from ...widgets.layouts import Card, Column, row
from ..session import PlaySession


class RunBanner(Card):
    def __init__(self, session: PlaySession) -> None:
        super().__init__("This run", margins=(16, 8, 16, 8))
        self._session, self._story = session, RunStory("", "", 0)
        self.title, self.account = wrapped(role="heading"), wrapped()
        self.go = button("", self._go_to_the_step)
        self.to_testbed = button("Back to the testbed", session.leave_replay)
        self.leave = button("Back to the game", session.leave_replay, "quiet")
        words = Column(self.title, self.account, spacing=2)
        ways_back = Column(self.to_testbed, self.leave, spacing=0)
        self.body.addLayout(row(words, self.go, ways_back, stretch=words))

    def tell(self, story: RunStory) -> None:
        self._story = story
        self.title.setText(story.title)
        self.account.setText(unbroken(story.account))
        set_caption(self.go, f"Go to step {story.step}")
        self._go_to_the_step()

    def _go_to_the_step(self) -> None:
        self._session.playhead.seek(self._story.step, self._story.phase)
