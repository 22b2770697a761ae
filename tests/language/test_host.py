"""The interface that a host builds on."""

import inspect
import sys
from dataclasses import dataclass

import pytest

from language.runaways import RUNAWAYS
from language.support import DictView, ListView, Person, fault_of, run, value_of
from nomic_ledger.language import Fault, HostFunction, HostObject, Interruption, Meter, Misuse, text_of
from nomic_ledger.language.program import compile_source
from nomic_ledger.roomy_stack import on_roomy_stack


def raising(error):
    def fail(meter, /, *values):
        raise error

    return HostFunction("fail", fail)


def test_what_a_program_tells_about_itself():
    program = compile_source(
        '"About."\nA = players\n@on("x")\ndef f(n):\n    "Doc."\n    return len(B) + A + n + players\n', "r"
    )
    assert program.free_names == {"players": 2, "on": 3, "B": 6}
    assert program.statement_lines == {2, 4, 6}


def test_what_a_function_tells_about_itself():
    (f,) = run('@keep\ndef pay(to, amount=1):\n    """Pay.\n\n    Twice.\n    """\n    return [to] * amount')
    assert (f.name, f.code.params, f.code.required) == ("pay", ("to", "amount"), 1)
    assert (f.code.doc, f.code.label, f.code.line) == ("Pay.\n\nTwice.", "test", 2)
    assert (f.call(Meter(), ["a"]), f.call(Meter(), ("a", 2))) == (["a"], ["a", "a"])
    with pytest.raises(Fault, match=r"test, line 2: pay\(to, amount=...\) cannot take 0 values"):
        f.call(Meter(), [])


def test_each_run_has_its_own_globals_and_may_shadow_the_host():
    program = compile_source("n = n + 1\nkeep(lambda: n)", "r")
    kept = []
    for n in (1, 10):
        program.run({"n": n, "keep": HostFunction("keep", lambda meter, f: kept.append(f))}, Meter())
    assert [f.call(Meter(), []) for f in kept] == [2, 11]


def test_stacked_decorators():
    events = []

    def on(meter, event, /):
        return HostFunction("on", lambda meter, f, /: events.append((event, f.name)) or f)

    assert run("@on('a')\n@on('b')\ndef f():\n    return 1\nkeep(f())", on=HostFunction("on", on)) == [1]
    assert events == [("b", "f"), ("a", "f")]


def test_a_host_function_gets_the_meter_of_the_call_not_of_the_definition():
    who = HostFunction("who", lambda meter: meter.host)
    (f,) = run("keep((lambda: lambda: [who() for n in 'a'])())", Meter(host="load"), who=who)
    assert f.call(Meter(host="move"), []) == ["move"]


def test_misuse_becomes_a_fault_at_the_calling_line():
    misuse = Misuse("no such player")
    fault = fault_of("a = [\n  fail(),\n]", fail=raising(misuse))
    assert (str(fault), fault.__cause__) == ("test, line 2: no such player", misuse)


@pytest.mark.parametrize(
    ("source", "line"),
    [
        ("x = 1\nfail()", 2),
        ("x = [\n  1,\n  fail(),\n]", 3),
        ("def f():\n    return sorted([1], key=lambda n: fail())\nf()", 2),
        ("x = 1\n@fail\ndef f():\n    pass", 2),
    ],
)
@pytest.mark.parametrize("error", [KeyError("x"), TypeError("varies by release"), RecursionError()])
def test_an_unforeseen_exception_is_reported_and_becomes_one_plain_fault(
    surviving_bugs, caplog, error, source, line
):
    fault = fault_of(source, fail=raising(error))
    assert str(fault) == f"test, line {line}: the engine could not run this line; write it in another way"
    assert len(caplog.records) == 1 and type(error).__name__ in caplog.text


def test_a_fault_names_the_rule_that_its_code_was_compiled_for():
    for source in ("1 +", "import os", "1 / 0", "[\n1 / 0]", "@1\ndef f(): pass", "(lambda: 1 / 0)()"):
        with pytest.raises(Fault) as caught:
            compile_source(source, "Rule 7", 7).run({}, Meter())
        assert caught.value.rule == 7


def test_a_field_can_be_named_in_any_script():
    ada = Person("ada", größe=1, очки=2)
    assert run("p.größe += p.очки\nkeep(f'{p.größe}')", p=ada) == ["3"]
    for name in ("\ufb01x", "e\u0301", "a\U00031350", "a\u00a0b", "é" * 101):
        assert "usual forms" in fault_of(f"p.{name}", p=ada).message
    assert "only in text" in fault_of("größe = 1").message


@dataclass(frozen=True)
class Shape(HostObject):
    part: object


def test_only_a_named_record_is_a_key_or_equals_another():
    shapes = {"a": Shape([0]), "b": Shape([0]), "c": Shape(1)}
    assert value_of("[a == a, a == b, a in [b]]", **shapes) == [True, False, False]
    for source in ("{a: 1}", "{c: 1}", "{}.get((1, a))", "a in {}"):
        assert "can be the key" in fault_of(source, **shapes).message


def test_the_depth_of_the_hosts_own_stack_makes_no_difference():
    (function,) = run("@keep\ndef f(n):\n    return " + "[" * 40 + "f(n + 1)" + "]" * 40)

    def descend(frames):
        return descend(frames - 1) if frames else function.call(Meter(), [0])

    with pytest.raises(Fault, match="nested more than 60 deep"):
        descend(sys.getrecursionlimit() - len(inspect.stack(0)) - 30)


# Nets are off here, as in every test that does not ask for them, so a bug is not hidden.
@pytest.mark.parametrize("error", [Interruption("refused"), TypeError("a bug in the host")])
def test_an_interruption_passes_through_and_leaves_the_meter_usable(error):
    meter, limit = Meter(), sys.getrecursionlimit()
    with pytest.raises(type(error)) as caught:
        run("def f(n):\n    return f(n - 1) if n else fail()\nf(9)", meter, fail=raising(error))
    assert caught.value is error
    assert (meter.depth, sys.getrecursionlimit()) == (0, limit)
    assert run("keep(1)", meter) == [1]


def test_a_fault_keeps_its_place_through_the_host_and_another_rule():
    (inner,) = run("pass\npass\nkeep(lambda: 1 / 0)")
    relay = HostFunction("relay", lambda meter: inner.call(meter, []))
    with pytest.raises(Fault, match=r"^test, line 3: cannot divide"):
        compile_source("relay()", "other").run({"relay": relay}, Meter())


def test_a_call_that_does_not_fit_a_host_function():
    pay = HostFunction("pay", lambda meter, to, /, amount=1, *, why="": None)
    assert fault_of("pay(1, meter=2)", pay=pay).message == (
        "pay(to, amount=..., why=...) cannot take 1 value and meter="
    )


@pytest.mark.parametrize("name", [name for name in RUNAWAYS if name.startswith("deep recursion in")])
def test_recursion_begun_by_the_host_meets_our_limit_first(name):
    (f,) = run(RUNAWAYS[name].removesuffix("f(0)") + "keep(f)")
    with pytest.raises(Fault, match="nested more than 60"):
        f.call(Meter(), [0])


def test_a_nested_meter_inherits_depth():
    def trial(meter, function):
        nested = Meter()
        nested.depth = meter.depth
        return function.call(nested, [])

    assert "nested more than 60" in fault_of("f = lambda: t(f)\nf()", t=HostFunction("t", trial)).message


def test_records():
    ada = Person("ada", score=1, greet=HostFunction("greet", lambda meter, whom: f"hi {whom}"))
    source = """
        p.score = 5
        p.score += 2
        keep([p.score, p.greet(whom='bo'), f'{p} {p:>4} {[p]}',
              p == 'ada', 'ada' in [p], {'ada': 1}[p], not p])
    """
    assert run(source, p=ada) == [[7, "hi bo", "ada  ada [ada]", True, True, 1, False]]
    assert fault_of("p.fields", p=ada).message == "no field fields"
    assert "no order between a record" in fault_of("sorted([p, p])", p=ada).message
    assert "cannot be set" in fault_of("p.a = 1", p=HostObject()).message
    assert text_of({"by": ada}, Meter()) == "{'by': ada}"


def test_single_items_of_live_views_are_reached_without_a_walk():
    xs, d = ListView(range(10**5)), DictView({str(n): n for n in range(10**5)})
    source = (
        "xs.append(1)\nd['a'] = 2\nkeep([len(xs), xs[-1], len(d), d['a'], d.get('b'), '7' in d, 0 in xs])"
    )
    assert run(source, Meter(200), xs=xs, d=d) == [[10**5 + 1, 1, 10**5 + 1, 2, None, True, True]]
    assert (xs.reads, d.walks) == (2, 0)


@pytest.mark.parametrize("expression", ["list(xs)", "xs + []", "str(xs)", "xs[1:]", "dict(d)", "sorted(d)"])
def test_a_walk_of_a_live_view_is_paid_for_before_it_begins(expression):
    xs, d = ListView(range(1000)), DictView({str(n): n for n in range(1000)})
    assert "out of steps" in fault_of(expression, Meter(500), xs=xs, d=d).message
    assert (xs.reads, d.walks) == (0, 0)


def test_sorting_a_live_view_writes_back_copies_not_views():
    xs = ListView([DictView({"n": 2}), DictView({"n": 1})])
    value_of("xs.sort(key=lambda entry: entry['n'])", xs=xs)
    assert repr(xs.stored) == "[{'n': 1}, {'n': 2}]"


def test_a_roomy_stack_spares_a_loop_from_asking_the_system_for_memory_at_every_turn():
    resource = pytest.importorskip("resource")
    (loop,) = run("@keep\ndef f():\n    for n in range(1000):\n        n + 1")

    def page_faults(depth):
        if depth:
            return page_faults(depth - 1)
        before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
        loop.call(Meter(), [])
        return resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before

    assert on_roomy_stack(lambda: max(page_faults(depth) for depth in range(200))) < 500
