"""A roster as spreadsheets save it, or as a README holds it."""

import pytest

from nomic_ledger.importing.model import Findings, Unclear
from nomic_ledger.importing.roster import read_roster

CSV = "Player,Login,Team,Points\nAda,ada-l,Red,1200\nbo,,Blue,-2.5\n"


def read(tmp_path, text, score=None):
    (tmp_path / "roster").write_bytes(text if isinstance(text, bytes) else text.encode())
    findings = Findings()
    try:
        return read_roster(tmp_path / "roster", findings, score), findings
    except Unclear as error:
        return None, Findings([error.problem])


@pytest.mark.parametrize(
    "text",
    [
        CSV,
        "\ufeff" + CSV.replace("\n", "\r\n"),
        CSV.replace(",", "\t"),
        CSV.replace(",", "\t").encode("utf-16"),
        ("Zoë\u2019s scores\n" + CSV).encode("cp1252"),
        CSV.replace(",", " , "),
        CSV.replace("Login", "GitHub username").replace("ada-l", "https://github.com/ada-l/"),
        CSV + "Summe,,,1197.5\n",
        CSV.replace("12", "\uff11\uff12"),
        "\u2554\u2550\u2557 \u00a7\u00b6\u2020 \u255a\u2550\u255d\n" + CSV,
        CSV.replace("\n", ",,\n"),
        CSV.replace("1200", '"1,200"'),
        CSV.replace("1200", "1\xa0200.00").replace("-2.5", "\u22122.50"),
        CSV.replace("-2.5", "(2.5)").replace("1200", "1.2E+03"),
        "sep=;\n" + CSV.replace(",", ";").replace("1200", "1.200").replace("2.5", "2,5"),
        "Scores in May,,,\n,,,\n" + CSV + ",,,\nTotal,,,1197.5\n\nKept by Ada: ask her.\n",
        "```csv\n" + CSV + ",,,1197.5\n```\n",
        CSV.replace("Points\n", "Points\n,,,(pts)\n"),
        ",Player,Login,Team,Points\n0,Ada,ada-l,Red,1200\n1,bo,,Blue,-2.5\n",
        "# Club\n\nRule | Gist\n--|--\n1 | Tea\n\n| Player | Login | Team | Points |\n|:--|---|---|--:|\n"
        "| **[Ada](https://example.org)** | @ada-l | Red | 1200 |\n| `@bo` | | Blue | -2.5 |\n\nThe end.\n",
    ],
)
def test_each_spelling_gives_the_same_roster(tmp_path, text):
    roster, findings = read(tmp_path, text)
    assert (findings.problems, roster.handles, roster.logins) == ([], ["ada", "bo"], {"ada": "ada-l"})
    assert {column.heading: column.values for column in roster.columns} == {
        "Team": {"ada": "Red", "bo": "Blue"},
        "Points": {"ada": "1200", "bo": "-2.5"},
    }
    assert roster.score.heading == "Points"


def test_a_name_becomes_a_handle_unless_a_column_gives_one(tmp_path):
    roster, findings = read(tmp_path, "Name,Score\nAda O'Lovelace,1\n")
    assert (roster.handles, "plays as ada-olovelace" in str(findings.notices[0])) == (
        ["ada-olovelace"],
        True,
    )
    roster, _ = read(tmp_path, "Name,Handle\nAda Lovelace,ada\n")
    assert (roster.columns[0].values, roster.score) == ({"ada": "Ada Lovelace"}, None)


@pytest.mark.parametrize(
    ("name", "handle"),
    [
        ("**Ada**", "ada"),
        ("Ada \U0001f422", "ada"),
        ("\u2b50\ufe0f Zoë \U0001f469\u200d\U0001f680", "zoë"),
        (":crown: Ada", "ada"),
        ("\U0001f422", "turtle"),
        ("Ada (she/her)", "ada"),
        ("Dr. Ada L.", "dr-ada-l"),
        ("Ada <ada@example.org>", "ada"),
    ],
)
def test_what_decorates_a_name_is_no_part_of_its_handle(tmp_path, name, handle):
    roster, findings = read(tmp_path, f"Active Players,Points\n{name},1\n")
    assert (roster.handles, roster.idle, findings.problems) == ([handle], set(), [])
    assert "example.org" not in str(findings)


@pytest.mark.parametrize(
    ("headings", "score"),
    [
        ("Rank,Points", "Points"),
        ("No.,High Score", "High Score"),
        ("Age,Shells", "Shells"),
        ("Wins,Score", "Score"),
        ("Penalty points,Coins", "Coins"),
        ("Points,Total points", "Total points"),
        ("Round 1,Total", "Total"),
        ("Rank,Year", None),
    ],
)
def test_the_score_is_the_column_that_people_would_take(tmp_path, headings, score):
    roster, findings = read(tmp_path, f"Player,{headings}\nada,1,30\nbo,2,20\n")
    assert (roster.score and roster.score.heading, findings) == (score, Findings())


@pytest.mark.parametrize("headings", ["Wins,Coins", "Score,Points"])
def test_an_unclear_score_is_refused_until_it_is_named(tmp_path, headings):
    text, (first, second) = f"Player,{headings}\nada,1,30\nbo,2,20\n", headings.split(",")
    (problem,) = read(tmp_path, text)[1].problems
    assert f"--score {first}" in problem.remedy and second in problem.cause
    assert read(tmp_path, text, second)[0].score.heading == second
    roster, findings = read(tmp_path, text, "none")
    assert (roster.score, findings) == (None, Findings())


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("E-mail", "ada@example.org"),
        ("Mobile no.", "7700900123"),
        ("Number", "7700900123"),
        ("Home address", "The Old Mill"),
        ("Discord", "ada#0042"),
        ("Reach", "ada [at] example [dot] org"),
        ("Call", "+44 7700 900123"),
        ("Call", "(202) 555-0142"),
        ("Where", "1 High St"),
        ("Where", "9 Mill Way York YO1 7HH"),
        ("Home", "The Old Mill"),
        ("Number", "555-0134"),
        ("Notes", "call 415 555 0134"),
        ("Notes", "ring 7700 900123"),
        ("Notes", "or 4155550199"),
    ],
)
def test_a_column_of_contact_details_is_left_out_and_never_repeated(tmp_path, heading, cell):
    roster, findings = read(tmp_path, f"Player,{heading},Shells\nada,{cell},3\nbo,,4\n")
    assert ([column.heading for column in roster.columns], roster.score.heading) == (["Shells"], "Shells")
    assert heading in findings.contacts[0].cause and cell not in str(findings)


@pytest.mark.parametrize("cell", ["01.02.2024", "01-02-2024 10:30", "2024-01-02", "100 000 000 000", "@ada"])
def test_a_date_or_a_sum_is_no_contact_detail(tmp_path, cell):
    roster, findings = read(tmp_path, f"Player,Points,Seen,Signal\nada,1234567891,{cell},3\n")
    assert (len(roster.columns), findings.contacts) == (3, [])


def test_a_contact_detail_among_remarks_is_taken_out_of_its_cell(tmp_path):
    text = "Player,Notes\nada,Ring 07700 900123 first\nbo,Brings cake\n\nAsk ada@example.org about it.\n"
    roster, findings = read(tmp_path, text)
    assert roster.columns[0].values == {"ada": "Ring (left out) first", "bo": "Brings cake"}
    assert sorted(each.line for each in findings.contacts) == [2, 5] and "example" not in str(findings)


TABLE = "| {} | Shells |\n|--|--|\n"


@pytest.mark.parametrize(
    "text",
    [
        TABLE.format("Player")
        + "| Ada | 3 |\n| Bo | n/a |\n\n"
        + TABLE.format("Resting players")
        + "| Cy | 44 |",
        f"## Active\n{TABLE.format('Name')}|Ada|3|\n|Bo||\n## Idle\nAway.\n{TABLE.format('Name')}|Cy|44|",
        TABLE.format("Player") + "| Ada | 3 |\n| Bo | ? |\n| **Inactive** | |\n| Cy | 44 |",
        TABLE.format("Player") + "| Ada | 3 |\n| Bo | - |\n| ~~Cy~~ | 44 |",
        "Player,Shells\nAda,3\nBo,N/A\n\nIdle players\nName,Shells\nCy,44\n",
        "Player,Shells\nAda,3\nBo,\n,\nResting,Shells\nCy,44\n",
        "Player,Shells\nAda,3 shells\nBo,\nCy (idle),44 shells\n",
        "Player,Status,Shells\nAda,Active,3\nBo,,\nCy,On hold,44\n",
        "Player,Active?,Shells\nAda,yes,3\nBo,yes,\nCy,no,44\n",
        "Player,Active,Shells\nAda,x,3\nBo,x,\nCy,,44\n",
        "Player,Idle,Shells\nAda,,3\nBo,,\nCy,TRUE,44\n",
        "{| class=\"wikitable\"\n! Player !! Shells\n|-\n| [[User:Ada|Ada]] || 3\n|-\n| '''Bo'''\n| n/a\n|}\n"
        '== Idle ==\n{|\n! Player\n! Shells\n|-\n| style="color:grey" | Cy || 44\n|}\n',
        "{|\n! Player !! Shells\n|-\n| Ada || 3\n|-\n| Bo ||\n|-\n! colspan=2 | Idle\n|-\n| Cy || 44\n|}",
        "<html><table><tr><th>Status<th>Player<th>Shells<tr><td rowspan=2>Active<td>Ada<td>3<tr><td>Bo<td>"
        "<tr><td>Idle<td>Cy<td>44</table>",
        "<html><table><tr><th>Player<th>Shells</tr><tr><td><b>Ada</b><td>3</tr><tr><td>Bo<td></tr></table>"
        "<h2>Former players</h2><table><tr><td>Player<td>Shells</tr><tr><td>Cy<td>44</tr></table>",
    ],
)
def test_idle_players_come_in_with_their_values(tmp_path, text):
    roster, findings = read(tmp_path, text)
    assert (findings.problems, roster.handles, roster.idle) == ([], ["ada", "bo", "cy"], {"cy"})
    assert [(each.heading, each.values) for each in roster.columns] == [("Shells", {"ada": "3", "cy": "44"})]
    assert "holds no number for bo" in findings.notices[-1].cause


def test_phone_numbers_of_mixed_length_are_no_score(tmp_path):
    assert read(tmp_path, "Player,Ring\nada,4155550134\nbo,5550199\n")[0].columns == []


def test_a_title_covers_one_table_and_a_word_for_a_sum_may_be_a_name(tmp_path):
    roster, _ = read(tmp_path, "Player,Points\nada,3\nSuma,9\n,\nIdle,\nbo,4\n,\nPlayer,Points\ncy,5\n")
    assert (roster.handles, roster.idle) == (["ada", "suma", "bo", "cy"], {"bo"})


def test_a_status_that_is_not_understood_earns_a_notice(tmp_path):
    roster, findings = read(tmp_path, "Player,Status\nada,on holiday\nbo,Zombie\n")
    assert (roster.idle, [notice.line for notice in findings.notices]) == ({"ada"}, [3])


def test_a_last_row_that_holds_the_sums_earns_a_notice(tmp_path):
    (notice,) = read(tmp_path, CSV + "Razem,,,1197.5\n")[1].notices
    assert (notice.line, "sums" in notice.cause) == (4, True)


def test_tables_about_the_same_players_are_joined_and_any_other_is_reported(tmp_path):
    text = "Player | Points\n-|-\nAda | 3\n\nName | Role\n-|-\nAda | Member\n\nItem | Price\n-|-\nRope | 2\n"
    roster, findings = read(tmp_path, text)
    assert [column.values for column in roster.columns] == [{"ada": "3"}, {"ada": "Member"}]
    assert ([notice.line for notice in findings.notices], findings.leftovers[-1].text) == ([9], "Rope, 2")


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("player,coins\nada,3\nbo,lots\n", 3, '"lots" is no number'),
        ("player,score\nada,many\n", 2, '"many" is no number'),
        ("player;coins\nada;1.234\n", 2, "Write 1234 or 1.2340."),
        ("player,coins\nada,1,200\n", 2, "more cells"),
        ("player | coins\n--|--\nada | 1 | 2\n", 3, "more cells"),
        ("player,coins\nada,3\n@Ada,4\n", 3, "on line 2"),
        ("player,coins\n,3\n", 2, "names no player"),
        ("player,coins\n???,3\n", 2, "cannot be a handle"),
        ("player,coins,Coins\nada,3,4\n", 1, "Two columns"),
        ("player,\nada,7\n", 1, "no heading"),
        ("player,login\nada,x\nbo,X\n", 3, "Two players"),
        ("player,login\nada,ada@example.org\n", 2, "not a login"),
        ("who,coins\nada,3\n", 1, "handle, player, user, name"),
        ("player,coins\n", 1, "no players"),
        ("name|coins\n-|-\nada|1\n\nname|coins\n-|-\nada|2\n", 7, "on line 3"),
        ("player,coins\nada,1\n\nidle players,coins\nada,1\n", 5, "on line 2"),
        ("player,ada\npoints,1\n", 2, "where a player's name should"),
        ("Игрок,Очки\nАда,3\n".encode("cp1251"), 1, "UTF-8"),  # noqa: RUF001
        (b"player\0\0\0\x81", 1, "UTF-8"),
    ],
)
def test_what_is_unclear_is_refused_at_its_line(tmp_path, text, line, said):
    (problem,) = read(tmp_path, text)[1].problems
    assert (problem.line, said in str(problem), bool(problem.remedy)) == (line, True, True)
