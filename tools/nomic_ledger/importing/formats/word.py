"""Turn a .docx document into Markdown.

Word stores no automatic number, and works each out as it shows the page. Converters number every list
from 1 and drop a label such as "Rule 101", so the labels are typed into the document before it is converted.
"""

import io
import re
from pathlib import Path
from typing import Any, TypeAlias

import docx
import mammoth  # type: ignore[import-untyped]
from docx.oxml.ns import nsmap, qn
from docx.text.paragraph import Paragraph

from nomic_ledger.importing.formats.web import count_as, page_text

Element: TypeAlias = Any  # of the document's XML
_INDENT = "\ue000"  # stands for a space, which HTML would swallow
_STYLES = "p[style-name='Title'] => h1:fresh"
_INTRODUCED_LIST = re.compile(r"(?<=:\n\n)(?: *(?:-|\(?\w{1,2}[.)]) .*\n\n(?= *(?:-|\(?\w{1,2}[.)]) ))+")


def word_text(file: Path) -> str:
    document = docx.Document(str(file))
    parts = {link.reltype.rpartition("/")[2]: link for link in document.part.rels.values()}
    if "numbering" in parts:
        labels = _Labels(document.part.numbering_part.element, document.styles.element)
        for element in document.element.xpath(".//w:p"):
            if label := labels.take(element):
                run = Paragraph(element, document).add_run(label)._r
                element.insert(1, run)  # after the paragraph's properties
    document.save(typed := io.BytesIO())
    pictures = mammoth.images.img_element(lambda picture: {})
    html = mammoth.convert_to_html(
        typed, style_map=_STYLES, convert_image=pictures, ignore_empty_paragraphs=False
    ).value
    html = re.sub(r"(?<=<p>)[ \t]+| {2,}", lambda spaces: _INDENT * len(spaces[0].expandtabs(4)), html)
    text = re.sub(r"(?m) +$", "", page_text(html).replace(_INDENT, " "))
    return _INTRODUCED_LIST.sub(lambda items: items[0].replace("\n\n", "\n"), text)


def _find(element: Element, path: str) -> list[Any]:
    return [] if element is None else element.findall(path, nsmap)


def _value(element: Element, path: str) -> str | None:
    return next((found.get(qn("w:val")) for found in _find(element, path)), None)


class _Labels:
    """Counts a document's numbered paragraphs, as ECMA-376 part 1, section 17.9, describes."""

    def __init__(self, numbering: Element, styles: Element) -> None:
        self.lists = {each.get(qn("w:numId")): each for each in _find(numbering, "w:num")}
        self.schemes = {each.get(qn("w:abstractNumId")): each for each in _find(numbering, "w:abstractNum")}
        self.styles = {each.get(qn("w:styleId")): each for each in _find(styles, "w:style")}
        self.counts: dict[Element, dict[int, int]] = {}  # the lists of one scheme count together
        self.begun: set[tuple[str, int]] = set()

    def take(self, paragraph: Element) -> str:
        """Returns the label of the next paragraph. Its automatic numbering is switched off."""
        list_id = self._inherited(paragraph, "numId") or ""
        if list_id not in self.lists or _find(paragraph, "w:pPr/w:rPr/w:del"):
            return ""
        depth = int(self._inherited(paragraph, "ilvl") or self._depth_of_style(paragraph, list_id))
        numbering = paragraph.get_or_add_pPr().get_or_add_numPr()
        numbering.get_or_add_numId().val = numbering.get_or_add_ilvl().val = 0

        counts = self.counts.setdefault(self._scheme(list_id), {})
        restart = _value(self.lists[list_id], f"w:lvlOverride[@w:ilvl='{depth}']/w:startOverride")
        if restart and (list_id, depth) not in self.begun:
            counts[depth] = int(restart)
        else:
            counts[depth] = counts[depth] + 1 if depth in counts else self._start(list_id, depth)
        self.begun.add((list_id, depth))
        for other in range(9):
            if other < depth:
                counts.setdefault(other, self._start(list_id, other))
            elif other > depth and _value(self._level(list_id, other), "w:lvlRestart") != "0":
                counts.pop(other, None)
        return self._label(list_id, depth, counts)

    def _label(self, list_id: str, depth: int, counts: dict[int, int]) -> str:
        level = self._level(list_id, depth)

        def count(place: re.Match[str]) -> str:
            shown = int(place[1]) - 1
            style = _value(self._level(list_id, shown), "w:numFmt") or "decimal"
            if style == "none":
                return ""
            return count_as("decimal" if _find(level, "w:isLgl") else style, counts.get(shown, 1))

        template = "-" if _value(level, "w:numFmt") == "bullet" else _value(level, "w:lvlText") or ""
        label = re.sub("%([1-9])", count, template).strip()
        is_clause = template.count("%") < 2 and not re.search(r"[^\W\d]{3}", template)
        return label and _INDENT * (3 * depth * is_clause) + label + " "

    def _inherited(self, paragraph: Element, name: str) -> str | None:
        """Returns a property of the paragraph's numbering: its own, or else its nearest style's."""
        owner, style = paragraph, _value(paragraph, "w:pPr/w:pStyle")
        for _ in range(len(self.styles) + 1):  # styles may be based on each other in a circle
            if owner is None:
                break
            if value := _value(owner, f"w:pPr/w:numPr/w:{name}"):
                return value
            owner = self.styles.get(style)
            style = _value(owner, "w:basedOn")
        return None

    def _depth_of_style(self, paragraph: Element, list_id: str) -> int:
        style = _value(paragraph, "w:pPr/w:pStyle")
        return next(
            (n for n in range(9) if style and _value(self._level(list_id, n), "w:pStyle") == style), 0
        )

    def _scheme(self, list_id: str) -> Element:
        scheme = self.schemes.get(_value(self.lists[list_id], "w:abstractNumId"))
        style = _value(scheme, "w:numStyleLink")
        linked = (each for each in self.schemes.values() if style and _value(each, "w:styleLink") == style)
        return next(linked, scheme)

    def _level(self, list_id: str, depth: int) -> Element:
        own = _find(self.lists[list_id], f"w:lvlOverride/w:lvl[@w:ilvl='{depth}']")
        return next(iter(own + _find(self._scheme(list_id), f"w:lvl[@w:ilvl='{depth}']")), None)

    def _start(self, list_id: str, depth: int) -> int:
        return int(_value(self._level(list_id, depth), "w:start") or 0)
