import subprocess
import sys
from math import exp, inf, log, nan

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from likeso.sampling import ExhaustedError, SamplingError, UniqueRandomizer, draw, draw_batch


def values(samples):
    return [sample.value for sample in samples]


def test_worked_example(bits):
    samplers = map(UniqueRandomizer, range(100))
    sampler = next(sampler for sampler in samplers if bits(sampler.choose) == (0,))
    assert exp(sampler.process_termination()) == pytest.approx(0.3)
    assert sampler.explored == pytest.approx(0.3)
    assert np.exp(sampler.root.log_masses()) == pytest.approx([0.5, 0.1, 0.1])
    assert 0.4 * np.exp(sampler.root.child(1).log_masses()) == pytest.approx([0, 0.1])


def test_each_output_comes_once_with_its_probability(bits, exact):
    sampler = UniqueRandomizer()
    assert sampler.explored == 0
    samples = list(draw(sampler, bits))
    assert {s.value: exp(s.log_probability) for s in samples} == pytest.approx(exact)
    assert (len(samples), sampler.count, sampler.explored, sampler.exhausted) == (7, 7, 1, True)


WEIGHTS = st.sampled_from([0, 5e-324, 1e-300, 1e-120, 1e-17, 0.1, 0.3, 1])
TREES = st.recursive(
    st.none(),
    lambda trees: st.lists(st.tuples(WEIGHTS, trees), min_size=1, max_size=4).filter(
        lambda branches: any(weight for weight, _ in branches)
    ),
    max_leaves=25,
)


def probabilities(tree):
    return [weight / sum(weight for weight, _ in tree) for weight, _ in tree]


def leaves(tree):
    if tree is None:
        return {(): 0.0}
    return {
        (index, *path): log(p) + below
        for index, p in enumerate(probabilities(tree))
        if p
        for path, below in leaves(tree[index][1]).items()
    }


@settings(derandomize=True, deadline=None, max_examples=150)
@given(TREES, st.integers(0, 99))
def test_singles_and_batches_exhaust_any_tree_without_a_repeat(tree, seed):
    def program(choose):
        node, path = tree, ()
        while node is not None:
            path += (choose(probabilities(node)),)
            node = node[path[-1]][1]
        return path

    sampler, samples = UniqueRandomizer(seed), []
    while not sampler.exhausted:
        samples += draw_batch(sampler, program, 2)
        samples += draw(sampler, program, count=2)
    assert sorted(values(samples)) == sorted(leaves(tree))
    assert {s.value: s.log_probability for s in samples} == pytest.approx(leaves(tree), abs=1e-9)


def test_the_mass_left_is_exact_after_a_very_peaked_sample():
    sampler = UniqueRandomizer()
    samples = list(draw(sampler, lambda choose: (choose([1, 1e-250]), choose([1, 0, 1e-200]))))
    assert values(samples) == [(0, 0), (0, 2), (1, 0), (1, 2)]
    assert [s.log_left / log(10) for s in samples] == pytest.approx([-200, -250, -450, -inf])


def test_depth_1000_does_not_underflow():
    sampler = UniqueRandomizer()
    samples = list(draw(sampler, lambda c: tuple(c([0.1] * 10) for _ in range(1000)), count=20))
    assert len(set(values(samples))) == 20
    assert [s.log_probability for s in samples] == pytest.approx([1000 * log(0.1)] * 20)


def test_a_chain_of_depth_1000_is_exhausted_to_its_last_leaf():
    def program(choose):
        return next((depth for depth in range(1000) if choose([0.01, 0.99])), 1000)

    samples = list(draw(UniqueRandomizer(), program))
    assert sorted(values(samples)) == list(range(1001))
    assert min(s.log_probability for s in samples) == pytest.approx(1000 * log(0.01))


def test_probabilities_are_computed_on_the_first_visit_only():
    calls = []

    def model():
        calls.append(1)
        return np.array([0.2, 0.3, 0.5], dtype=np.float32)

    assert len(list(draw(UniqueRandomizer(), lambda choose: (choose(model), choose(model))))) == 9
    assert len(calls) == 1 + 3


def test_the_callers_list_is_left_alone():
    given = [0.5, 0.5]
    list(draw(UniqueRandomizer(), lambda choose: choose(given)))
    assert given == [0.5, 0.5]


def test_greedy_takes_the_most_unsampled_mass():
    sampler, drawn = UniqueRandomizer(), []
    while not sampler.exhausted:
        drawn.append(tuple(sampler.choose(p, greedy=True) for p in ([0.4, 0.6], [0.9, 0.1])))
        sampler.process_termination()
    assert drawn == [(1, 0), (0, 0), (1, 1), (0, 1)]


def test_the_seed_fixes_the_order(bits):
    first, again, other = (values(draw(UniqueRandomizer(seed), bits)) for seed in (1, 1, 2))
    assert first == again != other


def test_a_program_without_choices_has_one_sample():
    assert values(draw(UniqueRandomizer(), lambda choose: "only")) == ["only"]


@pytest.mark.parametrize(
    ("invalid", "cause"),
    [
        ([], "at least one"),
        ([-0.5, 1.5], "negative"),
        ([0, 0], "sum is 0"),
        ([0.5, 0.6], "sum is 1.1"),
        ([nan, 1], "finite"),
        ([1, inf], "finite"),
        (["a"], "numbers"),
        (0.5, "sequence"),
        (np.array([[0.5, 0.5]]), "flat"),
        (np.float64(1), "sequence"),
    ],
)
def test_invalid_probabilities_are_refused_and_leave_the_sampler_usable(invalid, cause):
    sampler = UniqueRandomizer()
    with pytest.raises(SamplingError, match=cause):
        sampler.choose(invalid)
    assert sampler.choose([0, 1]) == 1


def test_an_exhausted_sampler_says_so(bits):
    sampler = UniqueRandomizer()
    list(draw(sampler, bits))
    with pytest.raises(ExhaustedError, match="every sample has been drawn"):
        bits(sampler.choose)
    with pytest.raises(ExhaustedError):
        sampler.process_termination()
    with pytest.raises(ExhaustedError):
        draw_batch(sampler, bits, 2)


def test_a_program_that_changes_between_runs_is_refused():
    sampler = UniqueRandomizer()
    sampler.choose([0.5, 0.5])
    sampler.process_termination()
    with pytest.raises(SamplingError, match="had 2 options"):
        sampler.choose([0.5, 0.25, 0.25])
    with pytest.raises(SamplingError, match="once made a choice"):
        sampler.process_termination()


def test_importing_loads_no_numerical_library():
    code = "import sys, likeso.sampling; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
