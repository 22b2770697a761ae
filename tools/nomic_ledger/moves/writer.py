"""Write a tidy move file."""

import re
from collections.abc import Mapping

import frontmatter
import yaml
from frontmatter.default_handlers import YAMLHandler
from yaml.emitter import ScalarAnalysis

from nomic_ledger import letters
from nomic_ledger.moves.characters import hidden_character

_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ", re.ASCII)
# What YAML leaves bare, but the reader would take for a slip: curly quotes, `key:value`, odd spaces.
_NEEDS_QUOTES = re.compile(r"^\W|:|\s$")


class _Dumper(yaml.SafeDumper):
    def ignore_aliases(self, data: object) -> bool:
        return True

    def analyze_scalar(self, scalar: str) -> ScalarAnalysis:
        # PyYAML would squeeze code onto one line for the sake of a tab or a trailing space.
        analysis: ScalarAnalysis = super().analyze_scalar(scalar)
        if "\n" in scalar and "\r" not in scalar and not scalar.lstrip("\n").startswith("\t"):
            analysis.allow_block = not hidden_character(scalar)
        return analysis

    def increase_indent(self, flow: bool = False, indentless: bool = False) -> None:
        super().increase_indent(flow, indentless=False)


def _represent_text(dumper: yaml.SafeDumper, text: str) -> yaml.ScalarNode:
    if _TIME.fullmatch(text):
        return dumper.represent_scalar("tag:yaml.org,2002:timestamp", text)
    style = "|" if "\n" in text else '"' if _NEEDS_QUOTES.search(letters.masked(text)) else None
    return dumper.represent_scalar("tag:yaml.org,2002:str", text, style)


_Dumper.add_representer(str, _represent_text)


class _FrontMatterFormat(YAMLHandler):
    def export(self, metadata: dict[str, object], **_: object) -> str:
        # The library's own strips the YAML, and with it the white space that ends a last block.
        front = yaml.dump(metadata, Dumper=_Dumper, allow_unicode=True, sort_keys=False, width=2**30)
        return front.removesuffix("\n").removesuffix("\n...") if metadata else ""


def move_text(fields: Mapping[str, object], body: str) -> str:
    post = frontmatter.Post(body.rstrip())
    post.metadata.update(fields)  # not as arguments, or a field could not be called `content`
    return frontmatter.dumps(post, _FrontMatterFormat()) + "\n"
