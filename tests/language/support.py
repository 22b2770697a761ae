"""A small host for the language's tests."""

from textwrap import dedent

from nomic_ledger.language import Fault, HostDict, HostFunction, HostList, Meter, Misuse, Named, text_of
from nomic_ledger.language.program import compile_source


def run(source, meter=None, **names):
    """Run a program, and give what it passed to `keep`, which is also a decorator."""
    kept = []

    def keep(meter, value, /):
        kept.append(value)
        return value

    program = compile_source(dedent(source).lstrip("\n"), "test")
    program.run({"keep": HostFunction("keep", keep), **names}, meter or Meter())
    return kept


def value_of(expression, **names):
    return run(f"keep({expression})", **names)[0]


def fault_of(source, meter=None, **names):
    try:
        run(source, meter, **names)
    except Fault as fault:
        return fault
    raise AssertionError(f"no fault in {source!r}")


def outcome(source, steps=20_000, **names):
    """What a program shows, the Fault that stops it if any, and the steps that it leaves."""
    shown, meter = [], Meter(steps)
    show = HostFunction("show", lambda meter, *values: shown.append(text_of(values, meter)))
    try:
        compile_source(source, "test").run({"show": show, **names}, meter)
    except Fault as fault:
        return shown, fault, meter.left
    return shown, None, meter.left


class Person(Named):
    def __init__(self, handle, **fields):
        self.key, self.fields = handle, fields

    def get(self, name):
        if name not in self.fields:
            raise Misuse(f"no field {name}")
        return self.fields[name]

    def set(self, name, value, meter):
        self.get(name)
        self.fields[name] = value


class ListView(HostList):
    """Counts its reads, and insists on the indexes that HostList promises."""

    def __init__(self, items=()):
        self.stored, self.reads = list(items), 0

    def _checked(self, index, beyond=0):
        assert type(index) is int and 0 <= index < len(self.stored) + beyond
        return index

    def __len__(self):
        return len(self.stored)

    def __getitem__(self, index):
        self.reads += 1
        return self.stored[self._checked(index)]

    def __setitem__(self, index, value):
        self.stored[self._checked(index)] = value

    def __delitem__(self, index):
        del self.stored[self._checked(index)]

    def insert(self, index, value):
        self.stored.insert(self._checked(index, beyond=1), value)


class DictView(HostDict):
    def __init__(self, entries=()):
        self.stored, self.walks = dict(entries), 0

    def __len__(self):
        return len(self.stored)

    def __iter__(self):
        self.walks += 1
        return iter(self.stored)

    def __getitem__(self, key):
        return self.stored[key]

    def __setitem__(self, key, value):
        self.stored[key] = value

    def __delitem__(self, key):
        del self.stored[key]
