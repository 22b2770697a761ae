"""Nothing that a top level leaves behind can carry a value from one call to the next."""

import gc
import weakref

import pytest

from language.support import Person, run
from nomic_ledger.language import Fault, HostFunction, Meter

HIDING_PLACES = {
    "global": "xs = []\nkeep(lambda: xs.append(1))",
    "nested": "a = {'k': [((0, []),)]}\nkeep(lambda: a['k'][0][0][1].append(1))",
    "default": "@keep\ndef f(xs=[]):\n    xs.append(1)",
    "default of a forgotten function": "keep(lambda xs=[]: xs.append(1))",
    "closure": "def make():\n    xs = []\n    keep(lambda: xs.append(1))\nmake()",
    "outer closure": "(lambda xs: (lambda: keep(lambda: xs.append(1)))())([])",
    "comprehension": "[keep(lambda: xs.append(1)) for xs in [[]]]",
    "bound method": "add = [].append\nkeep(lambda: add(1))",
    "generator": "xs = ([] for n in 'a')\nkeep(lambda: xs[0].append(1))",
    "cycle": "xs = []\nxs.append((xs,))\nkeep(lambda: xs[0][0][0][0].append(1))",
    "name from the host": "keep(lambda: given.append(1))",
}
CHANGES = """xs.append(1); xs.extend([1]); xs.insert(0, 1); xs.pop(); xs.remove(1); xs.clear(); xs.sort();
    xs.reverse(); xs[0] = 1; xs[0] += 1; xs[:] = []; del xs[0]; del xs[:]; xs += [1]; xs *= 2; list.clear(xs);
    d['a'] = 1; del d['a']; d.pop('a'); d.clear(); d.update(b=1); d.setdefault('b'); d |= {}"""


@pytest.mark.parametrize("source", HIDING_PLACES.values(), ids=HIDING_PLACES)
def test_a_list_is_frozen_wherever_it_hides(source):
    with pytest.raises(Fault, match="keep lasting values in a field"):
        run(source, given=[])[-1].call(Meter(), [])


@pytest.mark.parametrize("change", [change.strip() for change in CHANGES.split(";")])
def test_every_change_is_refused(change):
    (changer,) = run(f"@keep\ndef f(xs=[2, 1], d={{'a': 1}}):\n    {change}")
    with pytest.raises(Fault, match=r"line 3: .* keep lasting values in a field"):
        changer.call(Meter(), [])
    changer.call(Meter(), [[2, 1], {"a": 1}])  # the same change is fine on fresh values


def test_frozen_values_can_be_read_and_copied():
    (function,) = run("""
        XS = [2]
        XS.append(1)
        D = {'a': XS}
        @keep
        def f():
            copies = [XS.copy(), XS[:], XS + [], XS * 1, list(XS), [*D['a']]]
            for copy in copies:
                copy.append(0)
            for copy in [D.copy(), dict(D), D | {}, {**D}]:
                copy.clear()
            return copies, sorted(XS), D.setdefault('a') == [2, 1], str(D)
    """)
    for _ in range(2):
        assert function.call(Meter(), []) == ([[2, 1, 0]] * 6, [1, 2], True, "{'a': [2, 1]}")


def test_a_closure_made_for_this_top_level_by_another_module_is_frozen():
    (make,) = run("@keep\ndef make(register):\n    xs = []\n    register(lambda: xs.append(1))")
    (function,) = run("make(keep)", make=make)
    with pytest.raises(Fault, match="in a field"):
        function.call(Meter(), [])


def test_a_closure_made_under_a_nested_meter_is_frozen():
    apart = HostFunction("apart", lambda meter, function: function.call(Meter(), []))
    (function,) = run("apart(lambda: keep(lambda xs=[]: xs.append(1)))", apart=apart)
    with pytest.raises(Fault, match="in a field"):
        function.call(Meter(), [])


def test_a_module_does_not_keep_the_host_of_its_meter_alive():
    meter = Meter(host=Person("ada"))
    host = weakref.ref(meter.host)
    (function,) = run("keep((lambda n: lambda: n)(5))", meter)
    del meter
    gc.collect()
    assert host() is None and function.call(Meter(), []) == 5
