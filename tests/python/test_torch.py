"""wsm5.torch gives the driver's bits, compiled whole and in CUDA graphs."""

from functools import partial
from types import SimpleNamespace

import pytest
from bits import assert_same_bits
from frameworks import *  # noqa: F403

import wsm5

torch = pytest.importorskip("torch")


@pytest.fixture
def host(device):
    torch.compiler.reset()
    # Inductor takes seconds for each function on the CPU, so there few tests have it.
    backend = "aot_eager" if device == "cpu" else "inductor"
    return SimpleNamespace(
        step=wsm5.torch.step,
        compile=partial(torch.compile, fullgraph=True, backend=backend),
        put=partial(torch.tensor, device=device),
        get=lambda tensor: tensor.detach().cpu().numpy(),
        gradients=lambda f, *x: torch.autograd.grad(f(*(t.requires_grad_() for t in x)), x),
    )


def test_a_state_through_inductor(host, device, state):
    mode = "reduce-overhead" if device == "cuda" else None
    twice = torch.compile(lambda now: host.step(host.step(now)), fullgraph=True, mode=mode)
    now = state.map(host.put)
    for _ in range(3):  # the third replays a graph
        now = twice(now).map(torch.clone)
        wsm5.step(wsm5.step(state))
    assert_same_bits(now.map(host.get), state, state)


def test_inductor_takes_an_input_that_wants_a_gradient(host, state):
    start = dict(state.map(host.put))

    def rain(den):
        return host.step({**start, "den": den}, state.dt)["rain"].sum()

    eager, compiled = (
        host.gradients(function, start["den"].clone())[0]
        for function in (rain, torch.compile(rain, fullgraph=True))
    )
    assert eager.any()
    assert torch.equal(eager, compiled)


def test_a_graph_or_a_plain_call_takes_new_values(host, device, state, stepped):
    given = state.map(host.put)
    host.step(given)
    given["q"] *= 0.5
    if device == "cuda":
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            result = host.step(given)
    given["q"].copy_(host.put(state["q"]))
    if device == "cuda":
        graph.replay()
    else:
        result = host.step(given)
    assert_same_bits(result.map(host.get), stepped)


def test_arrays_of_other_kinds_and_places(host, state):
    tensors = state.map(host.put)
    with pytest.raises(TypeError, match="qr is a ndarray"):
        host.step({**tensors, "qr": state["qr"]}, 60)
    with pytest.raises(ValueError, match=r"qr is on meta"):
        host.step({**tensors, "qr": tensors["qr"].to("meta")}, 60)


def test_gradcheck(host, rainy):
    start = rainy.map(lambda array: host.put(array[0, ..., 0]))

    def results(shares, factor):
        now = {**start, "qs": shares * start["qs"]}
        now = host.step(now, rainy.dt, scale={"psdep": factor}, floor=0)
        return now["th"], 1e3 * now["qr"], now["rainncv"]

    given = torch.ones_like(start["qs"]), host.put(0.7).double()
    assert torch.autograd.gradcheck(
        results, [x.requires_grad_() for x in given], atol=1e-7, rtol=1e-5
    )
    with pytest.raises(ValueError, match="no second derivatives"):
        torch.autograd.grad(results(*given)[2], given, create_graph=True)
