"""The Agent menu's entries for a student's own agent, and reloading it when it is saved."""

import contextlib
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTime

from banditlab.agents import Agent
from banditlab.errors import DeclinedError, InputError
from banditlab.io import files
from banditlab.own import consent
from banditlab.own.agent import PythonAgent, own_agent, python_files
from banditlab.own.outline import SUFFIXES
from banditlab.resources import resource_path

from ..actions import Action
from ..consent import ask_consent
from ..play.view import PlayView
from ..testbed.view import TestbedView
from ..widgets.messages import choose_file_to_open, choose_file_to_save, errors_shown
from ..window.main_window import Window
from .file_watcher import FileWatcher

if TYPE_CHECKING:
    from banditlab.own.check.report import Report

    from .check_dialog import CheckDialog

_PYTHON = "Python files (*.py)"
_CODE = "Python files and notebooks (*.py *.ipynb)"


class OwnAgents(QObject):
    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self._window = window
        self._play, self._testbed = window.view(PlayView), window.view(TestbedView)
        self.check_dialog: CheckDialog | None = None
        self._last_loaded: PythonAgent | None = None
        #: Files saved while the testbed was out of sight.
        self._to_race_again: set[Path] = set()
        self._watcher = FileWatcher(self)
        self._watcher.saved.connect(self._reload)
        self._play.session.setup_checks.append(lambda setup: self._require_consent(setup.agents))
        self._play.session.changed.connect(self._watch)
        self._testbed.session.changed.connect(self._watch)
        window.view_changed.connect(self._race_again)
        window.closing.connect(self._close)
        window.documents.suffixes.update(dict.fromkeys(SUFFIXES, self._open))
        race, check = partial(self._with_mine, self.race), partial(self._with_mine, self.check)
        prints = partial(self._with_mine, lambda mine: self._open_dialog(mine, prints=True))
        self._offers = {"Race it": race, "Check it": check, "Its prints": prints}
        window.add_actions(
            [
                Action("own.new", "Agent", "New from Template…", self._new, separated=True),
                Action("own.load", "Agent", "Load…", self._choose, "Ctrl+Shift+O"),
                Action("own.race", "Agent", "Race My Agent", race),
                Action("own.check", "Agent", "Check My Agent…", check, "F7"),
                Action("own.prints", "Agent", "Show What It Printed", prints),
            ]
        )

    @property
    def mine(self) -> PythonAgent | None:
        """The own agent that the user most likely means: the one in view comes first."""
        shown, playing = self._play.session.game.shown, self._play.setup.agents
        in_play = playing if shown is None else (playing[shown], *playing)
        racing = self._testbed.experiment.agents
        agents = (*racing, *in_play) if self._in_testbed else (*in_play, *racing)
        return next((a for a in agents if isinstance(a, PythonAgent)), self._last_loaded)

    def load(self, path: Path) -> None:
        """Seat the file's agent in the view that is showing. Choosing a file is consent."""
        files.read_text(path)
        agent = self._last_loaded = own_agent(path)
        self.race(agent) if self._in_testbed else self.watch(agent)
        self._say(f"{path.name} is loaded, and saving it reloads it. {agent.taken_as}".strip())

    def watch(self, agent: PythonAgent) -> None:
        session = self._play.session
        session.leave_replay()
        if places := _places(session.setup.agents, Path(agent.file)):
            session.restart_agent(places[0])
        else:
            session.add_agent(agent)
        session.show_agent(places[0] if places else len(session.setup.agents) - 1)
        self._window.show_view(self._play)

    def race(self, agent: PythonAgent) -> None:
        self._window.show_view(self._testbed)
        if not _places(self._testbed.experiment.agents, Path(agent.file)):
            self._testbed.session.insert_agent(len(self._testbed.experiment.agents), agent)
        if not self._testbed.session.running:
            self._testbed.run()

    def check(self, agent: PythonAgent) -> None:
        self._require_consent([agent])
        self._open_dialog(agent, prints=False)

    @property
    def _in_testbed(self) -> bool:
        return self._window.current is self._testbed

    def _new(self) -> None:
        if path := choose_file_to_save(self._window, "Save your agent", "my_agent.py", _PYTHON):
            with errors_shown(self._window):
                PythonAgent(file=str(path))  # refuses another suffix before anything is written
                files.write_bytes(path, resource_path("templates", "agent.py").read_bytes())
                self.load(path)

    def _choose(self) -> None:
        if path := choose_file_to_open(self._window, "Load an agent, and run its code", _CODE):
            with errors_shown(self._window):
                self.load(path)

    def _open(self, path: Path) -> None:
        """Opening or dropping a file does not say that it should be run."""
        self._require_consent([PythonAgent(file=str(path))])
        self.load(path)

    def _with_mine(self, act: Callable[[PythonAgent], object]) -> None:
        if agent := self.mine:
            with errors_shown(self._window):
                act(agent)
        else:
            offers = {"New from template…": self._new, "Load…": self._choose}
            self._window.banner.say("First you need an agent of your own.", offers)

    def _require_consent(self, agents: Iterable[Agent]) -> None:
        lacking = consent.lacking(python_files(agents))
        if lacking and not ask_consent(self._window, *lacking):
            raise DeclinedError("The Python code was not run.")

    def _say(self, text: str) -> None:
        self._window.banner.say(text, self._offers, passing=True)

    def _open_dialog(self, agent: PythonAgent, *, prints: bool) -> None:
        from .check_dialog import CheckDialog

        if self.check_dialog is None:
            self.check_dialog = CheckDialog(self._window, self._printed)
            self.check_dialog.reported.connect(self._show_parting)
        self.check_dialog.open_on(agent, prints=prints)
        self._watch()

    def _show_parting(self, report: "Report | None") -> None:
        from .parting import PartingView

        panel, session = self._play.agents, self._play.session
        if not (report and report.parting) or self._play.in_scene:
            panel.show_instead(None)
            return
        self._window.show_view(self._play)
        session.playhead.pause()
        session.set_layout("agent")
        panel.show_instead(PartingView(report, report.parting, lambda: panel.show_instead(None)))

    def _printed(self, agent: PythonAgent) -> str:
        """The prints of this file's code in the view that is showing."""
        if self._in_testbed:
            ran = [result.agent for result in self._testbed.session.scene.agents.values()]
        else:
            ran = [rival.track.plan.agent for rival in self._play.session.stage.rivals]
        own = (other for other in ran if isinstance(other, PythonAgent))
        return next((other.printed for other in own if other.file == agent.file), "")

    def _watch(self) -> None:
        agents = [*self._play.setup.agents, *self._testbed.experiment.agents]
        if self.check_dialog and self.check_dialog.agent:
            agents.append(self.check_dialog.agent)
        self._watcher.watch(filter(consent.given, python_files(agents)))

    def _reload(self, path: Path) -> None:
        session = self._play.session
        for place in _places(session.setup.agents, path):
            agent = session.setup.agents[place]
            with contextlib.suppress(InputError):  # a value that no longer suits its argument
                if type(renewed := agent.edit()) is not type(agent):  # its arguments have changed
                    session.change_setup(session.setup.with_agent(place, renewed))
            session.restart_agent(place)
        self._to_race_again.add(path)
        self._race_again()
        if self.check_dialog:
            self.check_dialog.hear_of_save(path)
        self._say(f"{path.name} was reloaded at {QTime.currentTime().toString('HH:mm:ss')}.")

    def _race_again(self) -> None:
        while self._in_testbed and self._to_race_again:
            places = _places(self._testbed.experiment.agents, self._to_race_again.pop())
            for place in places if self._testbed.result else ():
                self._testbed.session.rerun(place)

    def _close(self) -> None:
        self._watcher.watch(())
        if self.check_dialog:
            self.check_dialog.close()


def _places(agents: Iterable[Agent], path: Path) -> list[int]:
    return [place for place, agent in enumerate(agents) if path in agent.paths]
