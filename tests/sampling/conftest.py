import pytest


@pytest.fixture
def bits():
    """The worked example of the paper's slides: binary sequences of length 0 to 2."""

    def program(choose):
        return tuple(choose([0.75, 0.25]) for _ in range(choose([0.5, 0.4, 0.1])))

    return program


@pytest.fixture
def exact():
    """The probability of each output of `bits`."""
    return {
        (): 0.5,
        (0,): 0.3,
        (1,): 0.1,
        (0, 0): 0.05625,
        (0, 1): 0.01875,
        (1, 0): 0.01875,
        (1, 1): 0.00625,
    }
