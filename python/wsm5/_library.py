"""Loads the C library, and repeats the declarations of wsm5.h and python/bridge/bridge.h."""

import ctypes
import json
import os
import sys
from ctypes import (
    POINTER,
    Structure,
    byref,
    c_bool,
    c_char,
    c_char_p,
    c_double,
    c_int,
    c_int32,
    c_int64,
    c_size_t,
    c_void_p,
)
from pathlib import Path
from typing import Any

SINGLE, DOUBLE = 0, 1
HOST, DEVICE = 0, 1
KINDS = ("input", "output", "diagnostics", "rates")


class UnavailableError(RuntimeError):
    """This machine or this build lacks what was asked for: a GPU, an instruction set, NetCDF."""


_EXCEPTIONS: dict[int, type[Exception]] = {
    1: ValueError,
    2: ValueError,
    3: OSError,
    4: UnavailableError,
    5: MemoryError,
}


def _find() -> Path:
    for folder in sys.modules["wsm5"].__path__:  # an editable install has two
        if (path := Path(folder, "libwsm5_python.so")).exists():
            return path
    raise ImportError(
        "this copy of wsm5 has no compiled library: run `pip install .` in the checkout, "
        "or `make` and set PYTHONPATH to its build/python"
    )


c = ctypes.CDLL(str(_find()))  # whose calls release the GIL


def _members(kind: Any, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class Error(Structure):
    _fields_ = _members(c_char * 1024, "message")

    def exception(self, status: int) -> Exception:
        return _EXCEPTIONS.get(status, RuntimeError)(os.fsdecode(self.message))


def call(function: Any, *arguments: Any) -> None:
    """Calls a function that returns a status, and raises its failure."""
    error = Error()
    if status := function(*arguments, byref(error)):
        raise error.exception(status)


def ask(function: Any, *arguments: Any) -> tuple[Any, str]:
    """Calls a function that gives an answer: its JSON, and the text after that."""
    answer = c_char_p()
    try:
        call(function, *arguments, byref(answer))
        text = (answer.value or b"").decode(errors="replace")
    finally:
        c.wsm5_py_free_memory(answer)
    found, end = json.JSONDecoder().raw_decode(text)
    return found, text[end:].rstrip()


TABLES, _ = ask(c.wsm5_py_tables)
_OFFSETS = {name: TABLES[name] for name in ("stream", "buffer")}
_OFFSETS |= {field["name"]: field["offset"] for field in TABLES["fields"]}


class Info(Structure):
    _fields_ = [
        *_members(c_size_t, "size"),
        *_members(c_int, "backend threads architecture block_columns block_threads"),
        *_members(c_char * 256, "device_name block_source"),
    ]


class Config(Structure):
    _fields_ = [
        *_members(c_size_t, "size"),
        *_members(c_int, "scheme backend threads device block_columns block_threads"),
    ]


ConstantValues = c_double * 18


class Tile(Structure):
    """A wsm5_state."""

    _fields_ = [
        *_members(c_size_t, "size"),
        *_members(c_int, "precision memory"),
        *_members(c_int64, "ni nk nj stride_k stride_j surface_stride_j"),
        *((name, c_void_p) for name in sorted(_OFFSETS, key=_OFFSETS.__getitem__)),
    ]


class Contents(Structure):
    _fields_ = [
        *_members(Tile, "tile"),
        *_members(c_double, "dt"),
        *_members(ConstantValues, "constants"),
        *_members(c_char_p, "source"),
        *_members(c_void_p, "carried"),
        *_members(c_size_t, "carried_size"),
        *_members(c_int32 * 18, "bounds"),
        *_members(c_int64, "time_count"),
        *_members(c_char_p, "scale set"),
    ]


class Dimension(Structure):
    _fields_ = [
        *_members(c_char_p, "name"),
        *_members(c_int64, "length"),
        *_members(c_bool, "unlimited"),
        *_members(c_int, "axis"),
    ]


class Coding(Structure):
    _fields_ = [
        *_members(c_int, "type"),
        *_members(c_bool, "is_unsigned has_fill limits_are_reals"),
        *_members(c_int, "mask_count"),
        *_members(POINTER(c_double), "masks"),
        *_members(c_double, "least most scale offset"),
    ]


class Variable(Structure):
    _fields_ = [
        *_members(c_char_p, "name units description"),
        *_members(c_int, "rank"),
        *_members(POINTER(Dimension), "dimensions"),
        *_members(Coding, "coding"),
        *_members(c_int, "group id"),
        *_members(c_void_p, "data"),
        *_members(c_char_p, "standard_name"),
        *_members(c_bool, "is_coordinate"),
        *_members(c_void_p, "buckets"),
        *_members(c_double, "bucket_size"),
    ]


class VariableSet(Structure):
    _fields_ = [
        *_members(POINTER(Variable), "variables"),
        *_members(c_int, "count"),
        *_members(c_double, "dt bucket_mm mp_physics use_theta_m"),
        *_members(c_void_p, "fetch"),
        *_members(c_int64, "time_count"),
        *_members(c_bool, "is_ours"),
        *_members(c_void_p, "by_name"),
    ]


class Lever(Structure):
    _fields_ = [*_members(c_char_p, "name"), *_members(c_double, "slope")]


_TILE = POINTER(Tile)
_NEW_DATASET = [POINTER(c_void_p), POINTER(Contents)]

# The arguments of the functions that return a status, without the error that comes last.
_FALLIBLE: dict[str, list[Any]] = {
    "wsm5_create": [POINTER(Config), POINTER(c_void_p)],
    "wsm5_set_constants": [c_void_p, ConstantValues],
    "wsm5_scale_process": [c_void_p, c_char_p, c_double],
    "wsm5_set_parameter": [c_void_p, c_char_p, c_double],
    "wsm5_step": [c_void_p, _TILE, c_double],
    "wsm5_tangent": [c_void_p, _TILE, _TILE, POINTER(Lever), c_double],
    "wsm5_adjoint": [c_void_p, _TILE, _TILE, POINTER(Lever), c_double],
    "wsm5_set_floor": [c_void_p, c_double],
    "wsm5_check": [c_void_p, _TILE, c_double],
    "wsm5_pin": [c_void_p, c_void_p, c_size_t],
    "wsm5_unpin": [c_void_p, c_void_p],
    "wsm5_device_count": [POINTER(c_int)],
    "wsm5_describe_device": [c_int, c_int, POINTER(Info)],
    "wsm5_backend_from_name": [c_char_p, POINTER(c_int)],
    "wsm5_py_read": [c_char_p, c_int64, c_int, c_bool, c_int, *_NEW_DATASET],
    "wsm5_py_choose": [POINTER(VariableSet), c_int, POINTER(c_int)],
    "wsm5_py_from_wrf": [POINTER(VariableSet), c_int, *_NEW_DATASET],
    "wsm5_py_write": [c_char_p, c_int, POINTER(Contents)],
    "wsm5_py_run_open": [_TILE, c_int, c_int, POINTER(c_void_p)],
    "wsm5_py_run_variables": [c_void_p, c_void_p],
    "wsm5_py_run_budget": [c_void_p, _TILE, c_double, c_void_p],
    "wsm5_py_explain": [c_char_p, c_char_p, POINTER(Contents), _TILE, c_char_p, c_double, c_void_p],
    "wsm5_py_compare": [c_int, c_void_p, c_void_p, *[c_char_p] * 3, c_bool, c_bool, c_void_p],
}

# The result of each other function, and then its arguments.
_OTHERS: dict[str, list[Any]] = {
    "wsm5_destroy": [None, c_void_p],
    "wsm5_clear_levers": [None, c_void_p],
    "wsm5_version": [c_char_p],
    "wsm5_wrf_constants": [POINTER(ConstantValues)],
    "wsm5_py_axis_named": [c_int, c_char_p],
    "wsm5_py_note": [c_char_p, c_void_p, c_int],
    "wsm5_py_free": [None, c_void_p],
    "wsm5_py_free_memory": [None, c_void_p],
    "wsm5_py_run_weigh": [None, c_void_p, _TILE, c_bool],
    "wsm5_py_run_add": [None, c_void_p, _TILE, c_double, c_double],
    "wsm5_py_run_take": [None, c_void_p, POINTER(c_void_p)],
    "wsm5_py_run_free": [None, c_void_p],
    "wsm5_py_to_wrf": [None, _TILE, c_int, c_char_p, c_void_p],
}


for _name, _arguments in _FALLIBLE.items():
    getattr(c, _name).argtypes = [*_arguments, POINTER(Error)]
for _name, (_result, *_arguments) in _OTHERS.items():
    getattr(c, _name).restype, getattr(c, _name).argtypes = _result, _arguments
