from itertools import count

import pytest

from likeso.sampling import SamplingError, UniqueRandomizer, beam_search, draw, drawing


def test_stops_on_a_find(bits):
    samples = list(draw(UniqueRandomizer(), bits, until=lambda value: value == (0,)))
    assert samples[-1].value == (0,)
    assert len(samples) < 7


def test_stops_as_soon_as_the_mass_is_explored(bits):
    sampler = UniqueRandomizer()
    explored = [sampler.explored for _ in draw(sampler, bits, mass=0.85)]
    assert explored[-2] < 0.85 <= explored[-1]


def test_stops_when_time_is_up(bits, monkeypatch):
    monkeypatch.setattr(drawing, "monotonic", count().__next__)
    assert len(list(draw(UniqueRandomizer(), bits, seconds=3.5))) == 3


def test_stops_at_a_count_and_goes_on_as_if_it_had_not(bits):
    sampler = UniqueRandomizer()
    first = list(draw(sampler, bits, count=3))
    assert len(first) == 3
    assert first + list(draw(sampler, bits)) == list(draw(UniqueRandomizer(), bits))


def test_a_run_that_raises_loses_no_sample(bits):
    sampler = UniqueRandomizer()
    with pytest.raises(ZeroDivisionError):
        next(draw(sampler, lambda choose: len(bits(choose)) / 0))
    assert len(list(draw(sampler, bits))) == 7


def test_a_batch_calls_the_model_once_a_level_and_once_a_prefix():
    calls = []

    def model(prefixes):
        calls.append(prefixes)
        return [None if len(prefix) == 3 else [0.7, 0.3] for prefix in prefixes]

    sampler = UniqueRandomizer()
    first = beam_search(sampler, model, 5)
    assert [len(prefixes) for prefixes in calls] == [1, 2, 4, 5]
    rest = beam_search(sampler, model, 5)
    assert (len(rest), len({sample.value for sample in first + rest})) == (3, 8)
    asked = [prefix for prefixes in calls for prefix in prefixes]
    assert len(asked) == len(set(asked))


def test_a_batch_at_depth_1000():
    def model(prefixes):
        return [None if len(prefix) == 1000 else [0.25] * 4 for prefix in prefixes]

    assert len({sample.value for sample in beam_search(UniqueRandomizer(), model, 4)}) == 4


def test_a_bad_batch_is_refused():
    with pytest.raises(SamplingError, match="at least 1"):
        beam_search(UniqueRandomizer(), list, 0)
    with pytest.raises(SamplingError, match="0 answers for 1"):
        beam_search(UniqueRandomizer(), lambda prefixes: [], 1)
