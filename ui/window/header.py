"""The strip under the menus: the switch, the toolbar of the view on show, and “Run testbed”."""

from PySide6.QtWidgets import QFrame, QWidget

from ..widgets.layouts import Row, row


class Header(QFrame):
    def __init__(self, switch: QWidget, run_button: QWidget) -> None:
        super().__init__()
        self.setObjectName("header")
        self._switch, self._run_button = switch, run_button
        self._toolbars: list[QWidget] = []
        self._led_parts: list[QWidget] = []
        self.body = row(switch, None, run_button, spacing=10, margins=(12, 4, 12, 8))
        self.setLayout(self.body)

    def add_toolbar(self, toolbar: QWidget) -> None:
        toolbar.hide()
        self.body.insertWidget(self.body.indexOf(self._switch) + 1, toolbar, 1)
        self._toolbars.append(toolbar)

    def add_led_parts(self, first: QWidget, last: QWidget) -> None:
        """What its two ends hold while the side panel leads."""
        self._led_parts = [Row(first), Row(last)]
        for part, beside in zip(self._led_parts, (self._switch, self._run_button), strict=True):
            part.hide()
            self.body.insertWidget(self.body.indexOf(beside), part)

    def arrange(self, toolbar: QWidget | None, *, led: bool, runs: bool) -> None:
        shown = {one: one is toolbar for one in self._toolbars}
        shown |= dict.fromkeys(self._led_parts, led)
        shown |= {self._switch: not led, self._run_button: runs and not led}
        # Hide first: old and new parts at once, however briefly, would widen a narrow window.
        for part in sorted(shown, key=shown.__getitem__):
            part.setVisible(shown[part])
