"""Arrays of CuPy and PyTorch that are on the GPU get the driver's bits, in their streams' order."""

import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from bits import assert_same_bits, in_order

import wsm5

NO_GPU = subprocess.run(os.environ["WSM5_GPU_PROBE"], capture_output=True).returncode == 77
pytestmark = pytest.mark.skipif(NO_GPU, reason="no GPU can be used")

BUSY_CYCLES = 200_000_000  # about a tenth of a second


class CuPy:
    def __init__(self):
        self.cupy = pytest.importorskip("cupy")
        self.spin = self.cupy.RawKernel(
            """extern "C" __global__ void spin(long long cycles) {
                   for (long long start = clock64(); clock64() - start < cycles;) {}
               }""",
            "spin",
        )

    def upload(self, array):
        return self.cupy.asarray(array)

    def download(self, array):
        return array.get()

    def side_stream(self):
        return self.cupy.cuda.Stream(non_blocking=True)

    def keep_stream_busy(self):
        self.spin((1,), (1,), (self.cupy.int64(BUSY_CYCLES),))

    def stream_is_busy(self):
        return not self.cupy.cuda.get_current_stream().done

    def wait(self):
        self.cupy.cuda.Device().synchronize()


class Torch:
    def __init__(self):
        self.torch = pytest.importorskip("torch")

    def upload(self, array):
        return self.torch.as_tensor(array, device="cuda")

    def download(self, array):
        return array.cpu().numpy()

    def side_stream(self):
        return self.torch.cuda.stream(self.torch.cuda.Stream())

    def keep_stream_busy(self):
        self.torch.cuda._sleep(BUSY_CYCLES)

    def stream_is_busy(self):
        return not self.torch.cuda.current_stream().query()

    def wait(self):
        self.torch.cuda.synchronize()


@pytest.fixture(params=[CuPy, Torch], ids=["cupy", "torch"])
def gpu(request):
    return request.param()


@pytest.mark.parametrize("scheme", ["wrf4", "2008"])
@pytest.mark.parametrize(("dtype", "precision"), [("float32", "single"), ("float64", "double")])
def test_bits_of_the_driver(gpu, data, drive, dtype, precision, scheme):
    state = wsm5.read(data / "wsm5_in_010", dtype=dtype).map(gpu.upload)
    arrays = state.map(lambda array: array)
    wsm5.step(state, scheme=scheme)
    driven = drive(data / "wsm5_in_010", "--scheme", scheme, "--precision", precision)
    assert_same_bits(arrays.map(gpu.download), wsm5.read(driven))


@pytest.mark.parametrize("part", [(slice(2, 7), ..., slice(3, 30)), 4, (4, ..., 20)], ids=str)
def test_tile_batch_and_column_with_diagnostics(gpu, state, part):
    on_gpu = state.map(gpu.upload).map(lambda array: array[part])
    wsm5.step(on_gpu, diagnostics=True)
    expected = wsm5.step(state, diagnostics=True).map(lambda array: array[part])
    assert_same_bits(on_gpu.map(gpu.download), expected, expected)


def test_rates_and_levers(gpu, state):
    on_gpu = wsm5.step(state.map(gpu.upload), rates=True, scale={"prevp": 0.5})
    expected = wsm5.step(state, rates=True, scale={"prevp": 0.5})
    assert_same_bits(on_gpu.map(gpu.download), expected, expected)


def test_step_waits_its_turn_on_a_side_stream(gpu, state, stepped):
    """The input arrives late on that stream, so a step on any other would see the wrong one."""
    fresh, on_gpu = state.map(gpu.upload), state.map(gpu.upload)

    def refill():
        for name in wsm5.UPDATED:
            on_gpu[name][...] = fresh[name]

    # Loading a kernel or allocating may wait for the GPU, so all is done once before.
    gpu.keep_stream_busy()
    refill()
    wsm5.step(on_gpu)
    gpu.wait()

    with gpu.side_stream():
        gpu.keep_stream_busy()
        refill()
        wsm5.step(on_gpu)
        assert gpu.stream_is_busy()
        result = on_gpu.map(gpu.download)
    assert_same_bits(result, stepped)


def test_threads_on_streams_of_their_own(gpu, state, stepped):
    def run(_):
        with gpu.side_stream():
            return wsm5.step(state.map(gpu.upload)).map(gpu.download)

    with ThreadPoolExecutor(4) as pool:
        for result in pool.map(run, range(8)):
            assert_same_bits(result, stepped)


def test_compare_write_and_check_take_gpu_arrays(gpu, state, stepped, tmp_path):
    on_gpu = state.map(gpu.upload)
    wsm5.check(on_gpu)
    assert wsm5.compare(wsm5.step(on_gpu), stepped, "exact")
    wsm5.write(tmp_path / "out", on_gpu)
    assert_same_bits(wsm5.read(tmp_path / "out"), stepped)


def test_refusals(gpu, state):
    on_gpu = state.map(gpu.upload)
    with pytest.raises(ValueError, match="on GPU 0, but qr is a NumPy array on the host"):
        wsm5.step({**on_gpu, "qr": state["qr"]}, state.dt)
    with pytest.raises(ValueError, match="leave out backend"):
        wsm5.step(on_gpu, backend="cpu")
    with pytest.raises(ValueError, match="neither side by side"):
        wsm5.step(on_gpu.map(lambda array: array[..., ::2]))
    with pytest.raises(TypeError, match="float16"):
        wsm5.step({**on_gpu, "q": gpu.upload(state["q"].astype("float16"))}, state.dt)


def test_host_arrays_through_the_gpu_beside_cupy(state, stepped):
    assert_same_bits(wsm5.step(state, backend="cuda", block=(8, 8)), stepped)


def test_torch_tensors_on_the_host_and_with_gradients(state, stepped):
    tensors = state.map(pytest.importorskip("torch").from_numpy)
    wsm5.step(tensors)
    assert_same_bits(state, stepped)
    tensors["q"] = tensors["q"].clone().requires_grad_()
    with pytest.raises(ValueError, match="detach"):
        wsm5.step(tensors)


def test_torch_tensor_that_got_other_memory(state, stepped):
    gpu = Torch()
    on_gpu = wsm5.step(state.map(gpu.upload))
    for name, tensor in on_gpu.items():
        tensor.data = gpu.upload(state[name])
    assert_same_bits(wsm5.step(on_gpu).map(gpu.download), stepped)


@pytest.mark.parametrize("device", ["cpu", "cuda"])
def test_torch_notices_that_a_saved_tensor_was_stepped(state, device):
    torch = pytest.importorskip("torch")
    tensors = wsm5.step(state.map(lambda a: torch.as_tensor(a, device=device)))
    weight = torch.ones((), device=device, requires_grad=True)
    of_input, of_rain = ((weight * tensors[name]).sum() for name in ("den", "qr"))
    wsm5.step(tensors)
    of_input.backward()
    with pytest.raises(RuntimeError, match="modified by an inplace operation"):
        of_rain.backward()
    tensors["q"].requires_grad_()
    with pytest.raises(ValueError, match="detach"):
        wsm5.step(tensors)
    with torch.inference_mode():
        wsm5.step(state.map(lambda a: torch.tensor(a, device=device)))


def test_other_order_of_axes_in_new_views(gpu, state):
    on_gpu = in_order(state, "kji").map(lambda array: gpu.upload(array.copy()))
    for _ in range(2):
        wsm5.step(on_gpu.map(lambda array: array[:]), axes="kji")
        wsm5.step(state)
    assert_same_bits(on_gpu.map(gpu.download), in_order(state, "kji"))


def test_levels_first(gpu, state):
    wrong = {n: gpu.upload(a.transpose(1, 0, 2).copy()) for n, a in state.items() if a.ndim == 3}
    with pytest.raises(ValueError, match="axis 0"):
        wsm5.step(wrong, 60)
