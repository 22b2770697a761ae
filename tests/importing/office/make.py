"""Have LibreOffice save a fictional club's rules and scores in each format. Run it in this folder.

`typed` is rules.txt opened in Writer. `styled` is the same rules with real headings and automatic numbers.
The files are committed, so the tests need no LibreOffice.
"""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from xml.sax.saxutils import escape

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "style", "text")
)
STYLES = """
<style:style style:name="Heading_20_1" style:display-name="Heading 1" style:family="paragraph"
  style:default-outline-level="1"/>
<style:style style:name="Heading_20_2" style:display-name="Heading 2" style:family="paragraph"
  style:default-outline-level="2"/>
<text:outline-style style:name="Outline">
  <text:outline-level-style text:level="1" style:num-format=""/>
  <text:outline-level-style text:level="2" style:num-prefix="Rule " style:num-suffix="." style:num-format="1"
    text:start-value="101"/>
</text:outline-style>
<text:list-style style:name="Letters">
  <text:list-level-style-number text:level="1" style:num-suffix="." style:num-format="a"/>
</text:list-style>
"""


def styled(paragraph):
    if rule := re.fullmatch(r"Rule (\d+)\. (.*)", paragraph):
        restart = 'text:restart-numbering="true" text:start-value="201"' if rule[1] == "201" else ""
        return f'<text:h text:style-name="Heading_20_2" text:outline-level="2" {restart}>{rule[2]}</text:h>'
    if paragraph.endswith(" rules"):
        return f'<text:h text:style-name="Heading_20_1" text:outline-level="1">{paragraph}</text:h>'
    if items := re.findall(r"(?m)^[a-z]\. (.*)", paragraph):
        listed = "".join(f"<text:list-item><text:p>{item}</text:p></text:list-item>" for item in items)
        return f'<text:list text:style-name="Letters">{listed}</text:list>'
    return f"<text:p>{paragraph}</text:p>"


def save(source, opened_as, *formats):
    for each in formats:
        profile = f"-env:UserInstallation={(source.parent / 'profile').as_uri()}"
        command = ["soffice", profile, "--headless", f"--infilter={opened_as}", "--convert-to", each, source]
        subprocess.run(command, check=True)


def main(scratch):
    paragraphs = escape(Path("rules.txt").read_text(encoding="utf-8")).strip().split("\n\n")
    (scratch / "styled.fodt").write_text(
        f'<?xml version="1.0" encoding="UTF-8"?><office:document {SPACES} office:version="1.3"'
        f' office:mimetype="application/vnd.oasis.opendocument.text"><office:styles>{STYLES}</office:styles>'
        f"<office:body><office:text>{''.join(map(styled, paragraphs))}</office:text></office:body>"
        "</office:document>",
        encoding="utf-8",
    )
    save(scratch / "styled.fodt", "OpenDocument Text Flat XML", "docx", "html")
    save(Path(shutil.copy("rules.txt", scratch / "typed.txt")), "Text (encoded):UTF8", "docx", "html")
    save(Path(shutil.copy("roster.csv", scratch)), "CSV:44,34,76", "xlsx", "ods", "html")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
