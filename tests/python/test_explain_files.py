"""wsm5_explain follows the agreement rule, and blames no process for another cause."""

import pytest
from harness import DATA, FILES, MARKS, drive, expect, run, save

import wsm5

pytestmark = MARKS


def test_explain_does_not_call_a_wrong_row_rounding():
    expect(run("wsm5_convert", FILES / "storm_in", "--size", "8x24", "-o", "start"), 0)
    result = wsm5.step(wsm5.read("start"))
    result["th"][0] += 1.9
    expect(run("wsm5_explain", "start", save("mine", result)), 1)


def test_explain_accepts_the_drivers_own_double_result():
    expect(drive(FILES / "storm.nc", "--precision", "double", "-o", "mine.nc"), 0)
    expect(run("wsm5_explain", FILES / "storm.nc", "mine.nc"), 0)


def fair_weather():
    return wsm5.read(DATA / "wsm5_in_001").map(lambda a: a[3:5].copy())


def with_longer_step(state):
    return wsm5.step(state, dt=state.dt * 1.001)


def with_lighter_water(state):
    return wsm5.step(state, constants=state.constants._replace(denr=997))


def with_moist_density(state):
    state["den"] *= 1 + state["q"]
    return wsm5.step(state)


@pytest.mark.parametrize("step", [with_longer_step, with_lighter_water, with_moist_density])
def test_explain_blames_no_process_for_another_cause(step):
    answer = wsm5.explain(fair_weather(), step(fair_weather()))
    assert not answer
    assert not {suspect.name for suspect in answer.suspects} & set(wsm5.RATES), answer


def test_innocent_explanation_of_a_process_that_is_wrong():
    answer = wsm5.explain(fair_weather(), wsm5.step(fair_weather(), scale={"pracw": 1.05}))
    assert [suspect.name for suspect in answer.suspects] == ["pracw"]
