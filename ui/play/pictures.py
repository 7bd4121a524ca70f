"""Play's pictures in File ▸ Export."""

from functools import partial

from banditlab.display import FIGURE_FORMATS
from banditlab.errors import InputError

from ..actions import Action
from ..charts.canvas import ChartWidget
from ..charts.export import Picture
from ..view import View
from ..widgets.messages import errors_shown
from .agent.panel import AgentPanel
from .agent.slides_dialog import offer_slides
from .agent.stage.page import pages_of
from .session import PlaySession


class Pictures:
    def __init__(self, view: View, session: PlaySession, agents: AgentPanel) -> None:
        self._view, self._session, self._agents = view, session, agents

    def rows(self) -> list[Action]:
        jobs = [
            (f"picture-{kind}", f"Picture as {kind.upper()}…", partial(self._save, kind))
            for kind in FIGURE_FORMATS
        ]
        jobs += [
            ("copy-picture", "Copy Picture", partial(self._save, None)),
            ("slides", "Slides or Exam Picture…", partial(offer_slides, self._view, self._session)),
        ]
        return [Action(f"export.{key}", "File/Export", text, job) for key, text, job in jobs]

    def _picture(self) -> Picture:
        """The agents on show or, with none, the largest chart."""
        agents, view = self._agents, self._view
        if agents.chart.isVisibleTo(view):
            return agents.chart.picture()
        moments = tuple(lane.chart.moment for lane in agents.lanes.lanes if lane.chart.moment)
        if moments and agents.lanes.isVisibleTo(view):
            return pages_of([moments])[0]
        charts = [chart for chart in view.findChildren(ChartWidget) if chart.isVisibleTo(view)]
        if not charts:
            raise InputError("No chart is on show.")
        return max(charts, key=lambda chart: chart.width() * chart.height()).picture()

    def _save(self, kind: str | None) -> None:
        """With no kind of file, to the clipboard."""
        with errors_shown(self._view):
            if kind is None:
                self._picture().copy()
                self._view.announced.emit("Copied the picture.")
            else:
                self._picture().save_as(self._view, kind)
