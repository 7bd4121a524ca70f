"""The offer, on starting, of the work that an earlier window left behind."""

from banditlab.text.words import listed

from ..window.main_window import Window
from .scene_view import SceneView
from .view import WorkView


def offer_last_work(window: Window) -> None:
    found = [
        (view, work)
        for view in window.views
        if isinstance(view, WorkView) and (work := view.previous) and not work.of_scene
    ]

    def accept() -> None:
        for view, work in sorted(found, key=lambda pair: pair[1].seen):
            if isinstance(view, SceneView):
                view.pause_scene()
            view.bring_back(work)
            window.show_view(view)

    if found:
        what = listed([view.document_type for view, _ in found])
        verb, them = ("was", "it") if len(found) == 1 else ("were", "them")
        offer = {f"Bring {them} back": accept}
        window.banner.say(f"Your last {what} {verb} kept.", offer, passing=True)
