"""A student's way through the window: write, load, break, mend, race and check an agent."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from banditlab.experiment import Experiment
from banditlab.own.agent import own_agent
from banditlab.play.game import Game
from banditlab.play.setup import Setup
from banditlab.resources import resource_path
from banditlab.ui.consent import RUN
from banditlab.ui.own.feature import OwnAgents
from banditlab.ui.play.view import PlayView
from banditlab.ui.testbed.view import TestbedView

TEMPLATE = resource_path("templates", "agent.py").read_text(encoding="utf-8")
FAIR_TIES = "int(self.rng.choice(best))"


def always(arm):
    methods = ["__init__(s, n): pass", f"choose(s): return {arm}", "update(s, a, r): pass"]
    return "\n def ".join(["class A:", *methods])


class Student:
    def __init__(self, qtbot, window, folder, reply):
        self.qtbot, self.window, self.file = qtbot, window, folder / "mon essai é.py"
        self.play, self.testbed = window.view(PlayView), window.view(TestbedView)
        self.own = window.findChild(OwnAgents)
        self.answer = reply

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=30_000)

    def save(self, text):
        """As many editors do: write another file, then rename it."""
        draft = self.file.with_suffix(".swp")
        draft.write_text(text, encoding="utf-8")
        draft.replace(self.file)

    def load(self, text):
        self.save(text)
        self.answer(self.file)
        self.window.action("own.load").trigger()

    def boxes(self):
        return [box for box in self.window.findChildren(QMessageBox) if box.isVisible()]

    @property
    def track(self):
        return self.play.session.stage.rivals[-1].track

    @property
    def arms_played(self):
        return {step.arm for step in self.track.steps}

    @property
    def raced(self):
        return not self.testbed.session.running and self.testbed.session.whole_agents.get(1)

    def small_race(self):
        table = {"rewards": "gaussian", "means": [0, 1, 3]}
        small = Experiment.from_table(
            {"runs": 20, "steps": 10, "problem": table, "agents": [{"kind": "ucb"}]}
        )
        self.testbed.show_experiment(small)


@pytest.fixture
def student(qtbot, window, tmp_path, reply):
    return Student(qtbot, window, tmp_path, reply)


def test_the_template_is_written_and_plays_with_its_estimates_drawn(student):
    student.answer(student.file.with_suffix(""))
    student.window.action("own.new").trigger()
    assert student.file.read_text(encoding="utf-8") == TEMPLATE
    assert student.play.session.shown == 3
    for step in (30, 1):
        student.play.session.playhead.seek(step)
        student.wait(lambda: student.play.session.ready)
    first = student.play.session.step
    assert first.after["estimates"][first.arm] == pytest.approx(first.reward)


def test_saving_reloads_and_an_error_shows_its_line_and_costs_nothing(student):
    student.play.session.pull(2)
    student.load(always(4))
    student.wait(lambda: student.arms_played == {4})
    student.save(always("1 / 0"))
    student.wait(lambda: student.track.error)
    assert "line 3: ZeroDivisionError" in student.track.error
    fault, chart = student.play.agents.fault, student.play.agents.chart
    student.play.session.playhead.seek(1)
    student.wait(fault.isVisible)
    assert student.track.error in fault.toPlainText()
    assert not chart.isVisible()
    student.save(always(7))
    student.wait(lambda: student.arms_played == {7})
    student.wait(chart.isVisible)
    assert not fault.isVisible()
    assert "reloaded" in student.window.banner.message.text()
    assert list(student.play.session.game.pulls) == [2]
    student.load(always(7))
    assert len(student.play.setup.agents) == 4


@pytest.mark.parametrize("settings", [{}, {"initial": 30}])
def test_a_game_of_minutes_outlives_a_change_of_the_codes_arguments(student, settings):
    """Its agents are turned round for the engine, which must not read their files anew."""
    student.save(TEMPLATE.replace("= 0.1) ->", "= 0.1, initial=0.0) ->"))
    student.play.session.begin(
        Game.new(Setup(story="routes", agents=[own_agent(student.file, **settings)]))
    )
    student.play.session.pull(1)
    student.save(always(2))
    assert student.play.content().pulls == (1,)
    student.wait(lambda: "reloaded" in student.window.banner.message.text())
    assert student.play.content().pulls == (1,)


def test_an_agent_that_failed_midway_has_no_total_to_compare(student):
    student.load(always("setattr(s, 't', getattr(s, 't', 0) + 1) or 0 // (5 - s.t)"))
    student.wait(lambda: student.track.error)
    totals = student.play.panels.scoreboard.totals
    for step, stopped in ((9, True), (4, False)):
        student.play.session.playhead.seek(step)
        student.wait(
            lambda: student.play.session.ready and not student.play.session.track_workers.busy
        )
        assert ("stopped after 4 steps" in totals.accessibleDescription()) == stopped


def test_mending_an_agent_takes_its_error_off_the_testbed(student):
    student.small_race()
    student.load(always("1 / 0"))
    student.window.action("own.race").trigger()
    student.wait(student.boxes)
    student.save(always(2))
    student.wait(lambda: student.raced)
    assert not student.boxes()


def test_the_legend_and_the_curve_call_an_own_agent_by_the_same_name(student):
    student.small_race()
    student.load(always(0))
    student.window.action("own.race").trigger()
    scene = student.testbed.session.scene
    assert scene.tags[1] == scene.labels[1] == student.file.stem


def test_a_race_follows_the_file_even_if_it_was_saved_while_play_was_showing(student):
    student.small_race()
    student.load(always(0))
    student.window.action("own.race").trigger()
    student.wait(lambda: student.raced)
    assert student.raced.regret.mean == pytest.approx(30)
    student.save(always(1))
    student.wait(lambda: student.raced and student.raced.regret.mean == pytest.approx(20))
    student.window.show_view(student.play)
    student.save(always(2))
    student.wait(lambda: student.arms_played == {2})
    student.window.show_view(student.testbed)
    assert not student.raced
    student.wait(lambda: student.raced)
    assert student.raced.regret.mean == 0


def test_the_step_is_never_drawn_under_the_dialog(student):
    student.load(TEMPLATE.replace(FAIR_TIES, "int(best[0])"))
    student.window.action("own.check").trigger()
    dialog = student.own.check_dialog
    dialog.move(student.window.frameGeometry().center() - dialog.rect().center())
    dialog.chips["epsilon-greedy"].click()
    student.wait(dialog.show_step.isVisible)
    assert student.play.agents.guest is None
    dialog.show_step.click()
    student.wait(student.play.agents.guest.isVisible)
    assert not dialog.isVisible()


def test_the_check_names_the_mistake_and_runs_again_on_saving(student):
    student.load(TEMPLATE.replace(FAIR_TIES, "print('<b>hi</b>') or int(best[0])"))
    student.window.action("own.check").trigger()
    dialog = student.own.check_dialog
    dialog.move(student.window.frameGeometry().topRight())
    student.qtbot.mouseClick(dialog.chips["epsilon-greedy"], Qt.MouseButton.LeftButton)
    student.wait(lambda: "Ties are not broken at random" in dialog.findings.toPlainText())
    shown = student.play.agents.guest
    assert shown.headline.text().startswith("They part at step 1")
    definition, own = (moment.picture.probability for moment in shown.chart.moments)
    assert definition == pytest.approx([0.2] * 5)
    assert own[0] > 0.8
    assert not shown.grab().isNull()
    shown.back.click()
    assert student.play.agents.guest is None
    student.wait(lambda: dialog.prints.toPlainText().startswith("<b>hi</b>"))
    student.save("raise ValueError('<i>x</i>')")
    student.wait(lambda: "line 1: ValueError: <i>x</i>" in dialog.findings.toPlainText())
    student.save(TEMPLATE)
    student.wait(lambda: "It fits the definition" in dialog.findings.toPlainText())
    student.wait(lambda: not dialog.prints.toPlainText())


def test_an_argument_has_a_slider_and_follows_the_file(student):
    student.load(TEMPLATE)
    popover = student.play.agents.picker.parameters
    popover.open()
    field = popover.form.fields["epsilon"]
    field.slider.setValue(field.slider.maximum())
    student.wait(lambda: student.play.setup.agents[-1].epsilon == 1)
    popover.panel.hide()
    student.save(TEMPLATE.replace("epsilon: float = 0.1", "epsilon: float = 0.1, start=2.0"))
    student.wait(lambda: "start_argument" in student.play.setup.agents[-1].parameters())
    assert student.play.setup.agents[-1].epsilon == 1


def test_without_an_agent_the_menu_says_how_to_get_one(student):
    student.window.action("own.check").trigger()
    assert [offer.text() for offer in student.window.banner.offers][-1] == "Load…"


@pytest.mark.parametrize("opened", ["experiment", "game", "script"])
def test_a_file_runs_no_python_until_the_user_has_seen_its_path_and_agreed(student, opened):
    ran = student.file.with_suffix(".ran")
    student.save(f"open({str(ran)!r}, 'w').close()\n{always(0)}")
    document = student.file.with_suffix(".toml")
    head = 'type = "game"\n[[setup.agents]]' if opened == "game" else "runs = 2\n[[agents]]"
    agent = f'kind = "python"\nfile = "{student.file.name}"'
    document.write_text(f"{head}\n{agent}", encoding="utf-8")

    def attempt(reply):
        asked = student.answer(reply)
        student.window.documents.open(student.file if opened == "script" else document)
        if opened == "experiment":
            student.testbed.run()
        student.wait(lambda: asked)
        assert str(student.file) in asked[0]

    attempt("Don’t run")
    student.wait(lambda: not student.play.session.track_workers.busy)
    assert not ran.exists()
    assert not student.boxes()
    attempt(RUN)
    student.wait(ran.exists)


def test_an_endless_loop_can_be_cancelled_and_does_not_hold_up_closing(student):
    started = student.file.with_suffix(".started")
    student.small_race()
    student.window.show_view(student.testbed)
    student.load(f"open({str(started)!r}, 'w').close()\nwhile True: pass")
    student.wait(started.exists)
    student.window.action("testbed.cancel").trigger()
    student.wait(lambda: not student.testbed.session.running)
    assert student.testbed.result.partial
    assert not student.boxes()
    student.own.watch(student.own.mine)
    student.window.close_checks.clear()
    assert student.window.close()


def test_the_news_of_a_loaded_agent_does_not_hang_over_a_lesson(student):
    student.load(TEMPLATE)
    assert student.window.banner.isVisible()
    student.window.action("lessons.lecture").trigger()
    student.wait(student.window.banner.isHidden)
