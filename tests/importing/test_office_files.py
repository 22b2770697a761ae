"""Documents and workbooks as office programs save them. office/make.py made the files."""

import json
import struct
import sys
import zipfile
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from nomic_ledger.importing.choosing import Choices
from nomic_ledger.importing.formats import read_sheets, read_text
from nomic_ledger.importing.model import Findings, Unclear
from nomic_ledger.importing.roster import read_roster
from nomic_ledger.importing.rules import read_rules
from support import FOUNDED, run

OFFICE = Path(__file__).parent / "office"
SHEET = "xl/worksheets/sheet1.xml"


def game_of(folder, rules, roster):
    run(folder, "import", "club", "--rules", OFFICE / rules, "--roster", OFFICE / roster, "--now", FOUNDED)
    state = json.loads(run(folder / "club", "state", "--json"))
    pages = {page.name: page.read_text(encoding="utf-8") for page in (folder / "club/rules").glob("*.md")}
    return state["rules"], state["players"], pages


@pytest.fixture(scope="module")
def from_text(tmp_path_factory):
    return game_of(tmp_path_factory.mktemp("text"), "rules.txt", "roster.csv")


def test_the_text_and_the_csv_give_the_club(from_text):
    rules, players, _ = from_text
    assert (list(rules), rules["201"]["section"]) == (["0", "101", "102", "201", "202"], "Loose rules")
    assert rules["102"]["text"].endswith("may:\n\na. light one;\nb. lend one; or\nc. rest.")
    assert [players["bo"][key] for key in ("active", "points", "since")] == [False, -3, "2022-01-05"]
    assert (len(players), players["zoë"]["points"], "phone" in players["zoë"]) == (4, 1200, False)


@pytest.mark.parametrize(
    ("rules", "roster"),
    [
        ("styled.docx", "roster.xlsx"),
        ("styled.html", "roster.ods"),
        ("typed.docx", "roster.html"),
        ("typed.html", "roster.csv"),
    ],
)
def test_what_libreoffice_saves_gives_the_same_game(tmp_path, from_text, rules, roster):
    assert game_of(tmp_path, rules, roster) == from_text


def edited(tmp_path, name, part, old, new):
    with zipfile.ZipFile(OFFICE / name) as source, zipfile.ZipFile(tmp_path / name, "w", 8) as copy:
        assert old.encode() in source.read(part)
        for each in source.namelist():
            data = source.read(each)
            copy.writestr(each, data.replace(old.encode(), new.encode(), 1) if each == part else data)
    return tmp_path / name


def refusal_of(file):
    with pytest.raises(Unclear) as caught:
        read_sheets(file, Findings())
    return str(caught.value)


def test_words_automatic_numbers_survive_at_every_level(tmp_path):
    document = docx.Document()
    levels = [("decimal", "%1.", 2), ("decimal", "%1.%2", 1), ("lowerRoman", "(%3)", 1)]
    scheme = "".join(
        f'<w:lvl w:ilvl="{n}"><w:start w:val="{start}"/><w:numFmt w:val="{style}"/>'
        f'<w:lvlText w:val="{text}"/></w:lvl>'
        for n, (style, text, start) in enumerate(levels)
    )
    restart = '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride>'
    for xml in (
        f'<w:abstractNum {nsdecls("w")} w:abstractNumId="50">{scheme}</w:abstractNum>',
        f'<w:num {nsdecls("w")} w:numId="50"><w:abstractNumId w:val="50"/></w:num>',
        f'<w:num {nsdecls("w")} w:numId="51"><w:abstractNumId w:val="50"/>{restart}</w:num>',
    ):
        document.part.numbering_part.element.append(parse_xml(xml))
    for number, depth in [(50, 0), (50, 1), (50, 2), (50, 2), (50, 1), (50, 0), (50, 1), (51, 0), (51, 0)]:
        numbering = document.add_paragraph("Tea")._p.get_or_add_pPr().get_or_add_numPr()
        numbering.get_or_add_numId().val, numbering.get_or_add_ilvl().val = number, depth
    document.add_paragraph("Cake", style="List Number")
    document.save(tmp_path / "rules.docx")
    shown = read_text(tmp_path / "rules.docx", Findings()).replace(" Tea", "").strip().split("\n\n")
    assert shown == ["2.", "2.1", "      (i)", "      (ii)", "2.2", "3.", "3.1", "7.", "8.", "1. Cake"]


def test_a_number_in_a_workbook_is_never_in_doubt(tmp_path):
    roster = read_roster(edited(tmp_path, "roster.xlsx", SHEET, ">12.5<", ">1.234<"), findings := Findings())
    assert (roster.score.values["ada"], findings.problems) == ("1.234", [])


def test_a_workbooks_sheets_are_joined_unless_they_disagree_or_one_is_chosen(tmp_path):
    def sheet(name, *rows):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        cells = ("".join(map(cell.format, row.split(","))) for row in rows)
        body = "".join(f"<table:table-row>{each}</table:table-row>" for each in cells)
        return f'<table:table table:name="{name}">{body}</table:table>'

    more = sheet("Idle", "Name,Points", "Di,4") + sheet("Last year", "Name,Points", "Ada,9")
    file = edited(tmp_path, "roster.ods", "content.xml", "</table:table>", "</table:table>" + more)
    read_roster(file, findings := Findings())
    (problem,) = findings.problems
    assert "[Last year]:2: ada has another" in str(problem) and "--sheet" in problem.remedy
    roster = read_roster(file, findings := Findings(), sheets=("roster", "idle"))
    assert (roster.idle, roster.score.values["di"], findings.problems) == ({"bo", "di"}, "4", [])


def test_a_formula_without_its_result_is_not_taken_for_zero(tmp_path):
    assert "cell C3" in refusal_of(edited(tmp_path, "roster.xlsx", SHEET, "<v>12.5</v>", "<f>25/2</f><v/>"))


def test_rules_may_be_the_rows_of_a_spreadsheet(tmp_path):
    rows = 'Our rules\nRule,Title,Text,Power\n101,Tea,"At four.\n\nNot later.",3\n4E2,,Be kind.,\n'
    (tmp_path / "rules.csv").write_text(rows)
    rules = read_rules(tmp_path / "rules.csv", Findings(), Choices()).values()
    assert [(rule.label, rule.title, rule.text, rule.marks) for rule in rules] == [
        ("101", "Tea", "At four.\n\nNot later.", {"power": "3"}),
        ("4E2", "Be kind", "Be kind.", {}),
    ]


@pytest.mark.parametrize(
    ("name", "part"),
    [("styled.docx", "word/document.xml"), ("roster.xlsx", SHEET), ("roster.ods", "content.xml")],
)
def test_a_file_that_unpacks_past_the_limit_is_refused_even_if_it_claims_to_be_small(tmp_path, name, part):
    file = edited(tmp_path, name, part, "?>", "?>" + " " * 21_000_000)
    assert "unpacks to more than 20,000,000 bytes" in refusal_of(file)
    with zipfile.ZipFile(file) as archive:
        size = struct.pack("<I", archive.getinfo(part).file_size)
    file.write_bytes(file.read_bytes().replace(size, struct.pack("<I", 100)))
    assert "unpacks to more than 20,000,000 bytes" in refusal_of(file)


REPEATED = (
    '<table:table-row table:number-rows-repeated="5000"><table:table-cell office:value-type="float"'
    ' office:value="1" table:number-columns-repeated="16000"/></table:table-row></table:table>'
)


@pytest.mark.parametrize(
    "edit",
    [
        (
            "roster.xlsx",
            SHEET,
            "</sheetData>",
            '<row r="99999"><c r="ZZ99999"><v>1</v></c></row></sheetData>',
        ),
        ("roster.ods", "content.xml", "</table:table>", REPEATED),
    ],
)
def test_a_workbook_that_spans_too_many_cells_is_refused(tmp_path, edit):
    assert "more than 1,000,000 cells" in refusal_of(edited(tmp_path, *edit))


@pytest.mark.parametrize(
    ("name", "said"), [("a.docx", "damaged"), ("a.xlsx", "damaged"), ("a.odt", "Save it as .docx.")]
)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(tmp_path, name, said):
    (tmp_path / name).write_bytes((OFFICE / "styled.docx").read_bytes()[:900])
    assert said in refusal_of(tmp_path / name)


def test_without_the_libraries_text_is_read_and_a_workbook_names_the_extra(monkeypatch):
    for name in ("workbook", "word", "web", "wiki"):
        monkeypatch.setitem(sys.modules, f"nomic_ledger.importing.formats.{name}", None)
    assert len(read_rules(OFFICE / "rules.txt", Findings(), Choices())) == 4
    assert len(read_roster(OFFICE / "roster.csv", Findings()).handles) == 4
    assert "[documents]" in refusal_of(OFFICE / "roster.xlsx")
