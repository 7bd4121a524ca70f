import csv
import io
import json
import textwrap
import zipfile
from dataclasses import replace
from email.message import EmailMessage

import pytest

from banditlab.classroom.finding import find_codes, read_files
from banditlab.errors import InputError
from banditlab.io import files
from banditlab.play.game import Game
from banditlab.play.setup import Setup
from banditlab.play.storage.codes import read_code
from banditlab.play.storage.gamefile import table_of

from ..students import chat, generated

SETUP = Setup(seed=4, budget=60)
THREE = generated(SETUP, 3)


def results(entries):
    return [entry.result for entry in entries]


def _form(text):
    rows = io.StringIO()
    csv.writer(rows, delimiter=";").writerows([1, "a, b", line] for line in text.splitlines())
    return rows.getvalue()


@pytest.mark.parametrize(
    "travel",
    [
        str.lower,
        _form,
        json.dumps,
        lambda text: text.replace("here ", "“").replace(" thanks", "”"),
        lambda text: text.replace("here ", "code").replace(" thanks", "thanks"),
        lambda text: text.replace("-", "–"),
        lambda text: text.replace("-", ""),
        *(lambda text, typed=typed: text.replace("-", typed) for typed in ("_", r"\_", ".", "/")),
        lambda text: text.replace("-", "\\-"),
        lambda text: text.replace("-", "-<wbr>\u200b"),
        lambda text: text.replace("-", "\u2066-\u202c\ufeff"),
        lambda text: text.replace("-", "&#8209;"),
        lambda text: text.replace("-", '</span>-&nbsp;<span style="color: red">'),
        lambda text: text.replace("0", "O"),
        lambda text: text.translate({code: code + 0xFEE0 for code in range(33, 127)}),
        lambda text: "".join(one.code for one in THREE),
        lambda text: "=\r\n".join(textwrap.wrap(text, 37, break_on_hyphens=False)),
        *(
            lambda text, n=n: "\r\n> ".join(text[at : at + n] for at in range(0, len(text), n))
            for n in (1, 7, 23, 72)
        ),
    ],
)
def test_codes_survive_chats_forms_and_mail(travel):
    assert results(find_codes(travel(chat(THREE)), "")) == THREE


@pytest.mark.parametrize("encoding", ["base64", "quoted-printable", "8bit"])
@pytest.mark.parametrize("forms", [("plain",), ("html",), ("plain", "html")])
def test_a_saved_mail_gives_each_code_once(tmp_path, encoding, forms):
    mail, text = EmailMessage(), f"Grüße\n{chat(THREE[:2])}"
    mail.set_content(text, subtype=forms[0], cte=encoding)
    for form in forms[1:]:
        mail.add_alternative(text, subtype=form, cte=encoding)
    mail.add_attachment(THREE[2].code.encode(), "text", "plain", filename="code.txt")
    (tmp_path / "codes.eml").write_bytes(bytes(mail))
    assert results(read_files([tmp_path / "codes.eml"])) == THREE


def test_every_slip_is_one_damaged_code_and_costs_no_other():
    code = THREE[0].code
    for at in range(5, len(code) - 2):
        wrong = code[:at] + ("7" if code[at] != "7" else "8") + code[at + 1 :]
        for slip in (code[:at], wrong):
            first, *rest = results(find_codes(f"{slip}\n{chat(THREE[1:])}", ""))
            assert (type(first), rest) == (str, THREE[1:])


def test_a_lost_start_and_a_newer_format_are_named_but_talk_is_not():
    code, talk = THREE[0].code, "It starts with BLR1. BLR 10 am, tumblr1 123e4567-e89b-12d3-a456"
    found = list(find_codes(f"{talk}\n{code[7:]}\n\n{code.replace('BLR1', 'BLR2')}", "chat"))
    assert [(entry.source, entry.result) for entry in found] == [
        ("chat, line 2", "The start of the code is missing"),
        ("chat, line 4", "The code needs a newer BanditLab"),
    ]
    with pytest.raises(InputError, match="This is a result code"):
        read_code(code)


def test_with_underscores_too_a_lost_start_and_a_newer_format_are_named():
    code, talk = THREE[0].code.replace("-", "_"), "See blr1.example.org, tumblr_1.png or BLR1."
    found = find_codes(f"{talk}\n{code[7:]}\n\n{code.replace('BLR1', 'BLR2')}", "")
    assert results(found) == [
        "The start of the code is missing",
        "The code needs a newer BanditLab",
    ]


def test_files_of_several_encodings_may_be_joined(tmp_path):
    parts = zip(THREE, ("utf-16", "cp1252", "utf-16-be"), strict=True)
    (path := tmp_path / "all.txt").write_bytes(b"".join(f"{r.code}\n".encode(e) for r, e in parts))
    assert [one.result for one in read_files([path])] == list(THREE)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_files_encoding_makes_no_difference(tmp_path, encoding):
    (path := tmp_path / "form.csv").write_text("Élève\n" + chat(THREE), encoding)
    assert results(read_files([path])) == THREE


def test_saved_games_zips_and_workbooks_are_read_and_bad_files_listed(tmp_path):
    game = replace(Game.new(SETUP), pulls=THREE[0].pulls)
    for name, saved in {"Ann": game, "half": game.take_back(), "moved": game.drag(0, 9)}.items():
        files.write_document(tmp_path / f"{name}.toml", {"type": "game", **table_of(saved)})
    with zipfile.ZipFile(tmp_path / "moodle.zip", "w") as archive:
        archive.write(tmp_path / "Ann.toml", "Bo Li_77_assignsubmission_file/game.toml")
    with zipfile.ZipFile(tmp_path / "form.xlsx", "w") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<si><t>{THREE[1].code}</t></si>")
    names = "Ann.toml", "moodle.zip", "form.xlsx", "half.toml", "moved.toml", "gone.txt"
    ann, bo, third, *faults = results(read_files(tmp_path / name for name in names))
    assert (ann.name, ann.pulls, bo.name, third) == ("Ann", game.pulls, "Bo Li", THREE[1])
    for fault, cause in zip(faults, ("59 of 60", "moved by hand", "Cannot open"), strict=True):
        assert cause in fault
