import re
from dataclasses import replace

import pytest

from banditlab.classroom.comparison import agents_games
from banditlab.classroom.result_codes import read_result
from banditlab.classroom.web_page import web_page
from banditlab.errors import never
from banditlab.play.machine import Machine
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import code_of
from banditlab.play.stories import STORIES
from banditlab.text.words import sentence
from banditlab.ui.classroom.web_page import art_of

from ...students import generated
from .browser import CHROMIUM, Phone

SETUPS = {
    **{story: {"story": story} for story in STORIES},
    "twenty coins": {"problem": {"rewards": "bernoulli", "arms": 20}},
    "drift": {"problem": {"arms": 2, "drift": 0.3}},
    "heavy tails": {"problem": {"rewards": "heavy-tailed", "arms": 7}},
    "adversary": {"problem": {"rewards": "adversarial"}},
    "full feedback": {
        "problem": {"rewards": "bernoulli", "arms": 3},
        "agents": [{"kind": "hedge"}],
    },
    "hours": {"story": "routes", "problem": {"rewards": "linear"}},
    "lines": {"problem": {"rewards": "linear"}},
    "ages": {"story": "adverts", "problem": {"rewards": "linear"}},
}
FITS = """[...document.querySelectorAll(".arm")].every(arm => {
    const box = arm.getBoundingClientRect();
    const whole = [...arm.querySelectorAll(".last, .mean, .count")].every(
        part => part.scrollWidth <= Math.min(arm.clientWidth, part.parentNode.clientWidth));
    return whole && box.width >= 44 && box.height >= 44 && box.right <= 360 && box.bottom <= 640;
})"""


@pytest.fixture(scope="module")
def phone(tmp_path_factory):
    if not CHROMIUM:
        pytest.skip("needs chromium on the PATH")
    yield (phone := Phone(tmp_path_factory.mktemp("profile")))
    phone.close()


@pytest.fixture
def export(themed, tmp_path):
    def write(setup):
        (path := tmp_path / "é page.html").write_text(web_page(setup, art_of(setup)), "utf-8")
        return path

    return write


def pull(phone, arm):
    phone.tap(f".arm:nth-child({arm + 1})")


@pytest.mark.browser
@pytest.mark.parametrize("name", SETUPS)
def test_the_same_pulls_give_the_very_rewards_and_code_of_the_app(phone, export, name):
    setup = Setup(seed=2024, budget=14, **SETUPS[name])
    (student,) = generated(setup, 1, seed=4)
    machine, words = Machine.of(setup), setup.words
    game = machine.history(student.pulls)
    phone.open(export(setup))
    for step, (arm, reward) in enumerate(zip(student.pulls, game.rewards, strict=True)):
        if machine.contexts is not None:
            assert words.context.value(machine.contexts[step, 0]) in phone.text("#context")
        if step == 9:
            phone.reload()
            assert phone.run(FITS)
        pull(phone, arm)
        assert phone.text("#news") == f"{sentence(words.arm(arm))} {words.payment(reward)}."
    assert phone.run("paidSoFar().map(pull => pull.reward)") == list(words.shown(game.rewards))
    phone.run("document.getElementById('name').focus()")
    phone.send("Input.insertText", text=" 李雷  <b>Zoe\u0308 🙂")
    phone.reload()
    result = read_result(code := phone.text("#code"))
    assert result == replace(student, name="李雷 <b>Zoë 🙂", tag=result.tag)
    assert result.code == code
    ahead = sum(
        rival.total > game.total + 1e-9 for rival in agents_games(setup, machine, never).values()
    )
    assert re.match(rf"You came (joint )?{ahead + 1}\w\w of", phone.text("#verdict"))
    assert not phone.heard("Runtime.exceptionThrown")
    asked = [heard["request"]["url"] for heard in phone.heard("Network.requestWillBeSent")]
    assert all(url.startswith("data:") for url in asked[1:])


@pytest.mark.browser
def test_without_storage_a_game_reloads_copies_and_marks_a_replay(phone, export):
    refuse = "Object.defineProperty(window, 'localStorage', {get() { throw Error('refused') }})"
    script = phone.send("Page.addScriptToEvaluateOnNewDocument", source=refuse)
    phone.open(export(Setup(seed=3, budget=2)))
    pull(phone, 4)
    phone.reload()
    pull(phone, 9)
    first = read_result(phone.text("#code"))
    phone.reload()
    phone.tap("#copy")
    phone.run("new Promise(done => setInterval(() => /my/.test($('copy').innerText) || done()))")
    phone.run("$('name').focus(); $('name').removeAttribute('maxlength')")
    phone.send("Input.dispatchKeyEvent", type="keyDown", commands=["paste"])
    assert phone.text("#name") == first.code
    phone.run("$('name').value = ''; $('name').oninput()")
    phone.run("confirm = () => true; document.getElementById('again').click()")
    phone.reload()
    pull(phone, 1)
    pull(phone, 1)
    phone.send("Page.removeScriptToEvaluateOnNewDocument", **script)
    assert (first.pulls, first.aids) == ((4, 9), set())
    assert read_result(phone.text("#code")) == replace(first, pulls=(1, 1), aids={"restart"})


@pytest.mark.browser
def test_numbers_are_written_as_in_the_app(phone, export):
    phone.open(export(setup := Setup()))
    values = [0.125, 0.375, -0.625, 0.615, -0.001, 0, 1234.5, 2.675]
    assert phone.run(f"{values}.map(v => number(v))") == list(map(setup.words.number, values))


@pytest.mark.parametrize("story", STORIES)
def test_the_page_is_small_and_keeps_its_truth_out_of_sight(export, story):
    setup = Setup(story=story, seed=98765, problem={"means": [0.123457, 0.765431]})
    text = export(setup).read_text("utf-8")
    assert len(text) < 100_000
    for secret in ("123457", "765431", "98765", code_of(setup), "Math.random", "http:", "https:"):
        assert secret not in text
