"""The generated pages in the repository. The site's are tested in tests/site."""

import re
from html.parser import HTMLParser
from urllib.parse import unquote

from markdown_it import MarkdownIt

from nomic_ledger.demos.playing import play_demo
from support import snapshot, stamp

# As GitHub reads Markdown, with HTML on, and with no link held back.
GITHUB = MarkdownIt("commonmark").enable(["table", "strikethrough"])
GITHUB.validateLink = lambda url: True
HOSTILE = (
    "<script>alert(1)</script> <img src=x onerror=alert(1)> "
    "![i](http://x/i.png) [j](javascript:alert(1)) | ``` #"
)


class Elements(HTMLParser):
    def __init__(self, source):
        super().__init__()
        self.tags, self.links, self.text = [], [], ""
        self.feed(GITHUB.render(source))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name == "href"]

    def handle_data(self, data):
        self.text += data


def generated(root):
    return [
        path for path in root.rglob("*.md") if path.read_text(encoding="utf-8").startswith("<!-- Generated")
    ]


def test_a_players_text_stays_text(table):
    table.write("players/zed/join.md", move="join", name=HOSTILE, email="zed@example.org")
    rule = {"enact": HOSTILE, "text": HOSTILE, "readings": HOSTILE, "settings": {"motto": HOSTILE}}
    table.adopt("one", "zed", [{**rule, "code": f"'''\n```\n{HOSTILE}\n'''\n"}], title=HOSTILE, body=HOSTILE)
    table.propose("two", "zed", [{"amend": 7, "replace": HOSTILE, "with": f"```\n{HOSTILE}"}], title=HOSTILE)
    table.write(
        "proposals/two/votes/zed.md",
        player="zed",
        vote="FOR",
        body=f"> - {HOSTILE}\n\n[a]: javascript:x\n[a]",
    )
    table.write(
        "players/keeper/mend.md", move="repair", reason=HOSTILE, changes=[{"amend": 7, "title": HOSTILE}]
    )
    table.tally()
    assert not table.state()["void"]
    for page in generated(table.root):
        elements = Elements(page.read_text(encoding="utf-8"))
        assert not {"script", "img"} & set(elements.tags), page
        assert not [link for link in elements.links if link.startswith("javascript")], page
    assert HOSTILE in Elements(table.read("players/zed/README.md")).text


def test_every_link_leads_to_a_file(tmp_path):
    play_demo(tmp_path / "game", "macronomic", stamp(100))
    pages = generated(tmp_path / "game")
    assert len(pages) > 25
    for page in pages:
        for link in Elements(page.read_text(encoding="utf-8")).links:
            assert (page.parent / unquote(link)).is_file(), (page, link)


def test_a_vote_rewrites_only_the_pages_that_it_changes(table):
    table.adopt("old", "di")
    table.propose("idea", "di")
    table.propose("other", "di")
    table.tally()
    times = {page: page.stat().st_mtime_ns for page in generated(table.root)}
    table.vote("idea", ada="FOR")
    table.tally()
    rewritten = {
        page.relative_to(table.root).as_posix() for page in times if page.stat().st_mtime_ns != times[page]
    }
    assert rewritten == {"proposals/idea/README.md", "ledger/README.md"}


def test_pages_tell_the_story_of_an_amendment(table):
    table.propose("haste", "di", [{"amend": 3, "settings": {"voting_days": 2}}])
    table.write("proposals/haste/votes/ada.md", player="ada", vote="FOR", body="About time.")
    table.tally(8)
    page = table.read("proposals/haste/README.md")
    for words in (
        "What they would do today",
        "voting_days 7 → 2",
        "About time.",
        "Yet to vote: bo, cy, di, ed",
    ):
        assert words in page
    assert "Proposal 1 is adopted." in page.partition("If it closed now")[2]

    table.tally(15)
    assert re.search(r"di: loyalty 0 → 2 \(.+\) \(\[Rule 3\]", table.read("proposals/haste/README.md"))
    assert "-voting_days: 7\n+voting_days: 2" in table.read("rules/3.md")
    assert "| Loyalty | 0 | 2 | [Rule 3](../../rules/3.md) | [Voting closes on proposal 1" in table.read(
        "players/di/README.md"
    )


def test_a_repealed_rule_keeps_its_page(table):
    table.adopt("end", "di", [{"repeal": 6}])
    assert "**Repealed.**" in table.read("rules/6.md")


def test_an_email_address_stays_in_its_file(table):
    secret = "flo.private@example.org"
    table.write("players/flo/1.md", move="jion", name="Flo", email=secret)
    table.write("players/flo/2.md", move="join", name="Flo", e_mail=secret)
    table.write("players/flo/3.md", move="join", name="Ada", email=secret)
    table.write_raw("players/flo/4.md", f"---\nmove: join\nemail {secret}\n---\n")
    table.write("players/flo/5.md", move="join", name="Flo", email=secret)
    output = table.check(code=1) + table.tally() + table.run("state", "--json")
    assert "flo" in table.state()["players"]
    assert secret not in output
    holders = {path for path, data in snapshot(table.root).items() if secret.encode() in data}
    assert holders == {f"players/flo/{number}.md" for number in range(1, 6)}
    table.run("verify")
