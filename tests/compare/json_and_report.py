"""Reads what compare_snaps writes as a program and a browser would."""

import base64
import json
import math
import os
import re
import struct
import subprocess
import unittest
import zlib
from html.parser import HTMLParser
from pathlib import Path

DATA = Path(os.environ["WSM5_DATA"])
SET = DATA / "wrf4/wsm5_out_004"


def alter(source, name, faults=""):
    subprocess.run([os.environ["ALTER_SNAPSHOT"], source, name, *faults.split()], check=True)
    return name


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.source, self.text, self.open, self.tags, self.figures = text, "", [], set(), []
        self.feed(text)
        assert not self.open, f"never closed: {self.open}"

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        self.tags.add(tag)
        if tag != "meta":
            self.open.append(tag)
        if tag == "svg" and "aria-label" in attributes:
            self.figures.append({"title": attributes["aria-label"]})
        if tag == "image":
            self.figures[-1]["png"] = base64.b64decode(attributes["href"].split(",")[1])
        for name, value in attributes.items():
            if name in ("href", "src"):
                assert value.startswith(("#", "data:image/png")), value
            elif name != "href":
                assert not re.search(r"\b(nan|inf)\b", value or ""), value

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        if self.open and self.open[-1] != "style":
            self.text += data + "|"

    def titled(self, title):
        return [figure for figure in self.figures if figure["title"] == title]


def compare(result, reference, code):
    command = ["compare_snaps", result, reference, "--report", "page.html", "--json", "page.json"]
    done = subprocess.run(command, capture_output=True, check=False)
    assert done.returncode == code, done
    numbers = json.loads(Path("page.json").read_text("utf-8"), parse_constant=lambda name: 1 / 0)
    return numbers, Page(Path("page.html").read_text("utf-8"))


def colours_of(png):
    """The rows of a palette picture, from the top."""
    chunks, place = {}, 8
    while place < len(png):
        size, kind = struct.unpack_from(">I4s", png, place)
        chunks[kind] = chunks.get(kind, b"") + png[place + 8 : place + 8 + size]
        place += size + 12
    width, height = struct.unpack_from(">II", chunks[b"IHDR"])
    lines = zlib.decompress(chunks[b"IDAT"])
    assert len(lines) == height * (width + 1) and not any(lines[:: width + 1])
    return [
        [tuple(chunks[b"PLTE"][3 * n : 3 * n + 3]) for n in lines[start + 1 : start + 1 + width]]
        for start in range(0, len(lines), width + 1)
    ]


def marked(png):
    """The pixels that are not pale, by their centres as shares from the bottom left."""
    rows = colours_of(png)
    return [
        ((x + 0.5) / len(row), 1 - (y + 0.5) / len(rows), colour)
        for y, row in enumerate(rows)
        for x, colour in enumerate(row)
        if min(colour) < 200
    ]


class Outputs(unittest.TestCase):
    def assert_holds(self, found, stored):
        """Later versions may add members, but must keep those that are stored."""
        if isinstance(stored, dict):
            for name, value in stored.items():
                self.assert_holds(found[name], value)
        elif isinstance(stored, list):
            for one, other in zip(found, stored, strict=True):
                self.assert_holds(one, other)
        elif isinstance(stored, float):
            self.assertTrue(math.isclose(found, stored, rel_tol=1e-12), (found, stored))
        else:
            self.assertEqual(found, stored)

    def test_json_keeps_its_first_form(self):
        reference = alter(DATA / "wrf4/wsm5_diag_004", "reference", "set refl_10cm 2 3 4 20")
        result = alter(reference, "result", "set refl_10cm 2 3 4 20.5")
        stored = json.loads(Path(__file__).with_name("version_1.json").read_text("utf-8"))
        stored["times"][0]["columns_allowed"] = 3  # a figure of the rule, and no part of the form
        self.assert_holds(compare(result, reference, 0)[0], stored)

    def test_page_and_json_tell_the_same(self):
        result = alter(SET, "result", "add th 2 3 4 0.125 add rain 30 1 8 -0.002")
        numbers, page = compare(result, SET, 0)
        th = numbers["times"][0]["fields"][0]
        self.assertEqual(th["largest_error_at"], {"i": 2, "k": 3, "j": 4})
        row = f"th|{th['digits']:.1f}|{th['diffwrf_digits']}|1.25e-01 K|(2, 3, 4)|1|"
        self.assertIn(row, page.text)
        self.assertIn("<h1>A pass, with 2 columns off</h1>", page.source)
        self.assertEqual(page.text.count("Identical in every bit."), 9)

        expected = {"Result": 3, "Reference": 3, "Digits by level": 1, "Histogram of errors": 2}
        self.assertEqual({title: len(page.titled(title)) for title in expected}, expected)
        signs = {}
        for figure in page.titled("Result \N{MINUS SIGN} reference"):
            ((x, y, (red, _, blue)),) = marked(figure["png"])
            signs[math.ceil(x * 37), math.ceil(y * len(colours_of(figure["png"])))] = red > blue
        self.assertEqual(signs, {(2, 4): True, (2, 3): True, (30, 8): False})

    def test_names_stay_text(self):
        name = "<script>&amp;\"'\\ \N{SNOWFLAKE}"
        numbers, page = compare(alter(SET, name.encode() + b"\xff\n"), SET, 0)
        self.assertEqual(numbers["result"]["path"], name + "\ufffd\n")
        self.assertIn(name, page.text)
        self.assertNotIn("script", page.tags)

    def test_wild_values_are_drawn(self):
        reference = DATA / "edge/wrf4/one_column_out"
        faults = "set th 1 2 1 nan set q 1 1 1 -inf set qc 1 1 1 1.7e308 set qc 1 2 1 -1.7e308"
        result = alter(reference, "result", faults + " set qi 1 1 1 5e-324 set sr 1 1 1 nan")
        for files in ((result, reference), (reference, result)):
            numbers, page = compare(*files, 1)
            self.assertIs(numbers["passed"], False)
            self.assertIn("<h1>The results differ</h1>", page.source)
            self.assertIsNone(re.search(r"\|-?(nan|inf)\|", page.text))

    def test_one_bad_column_shows_on_a_large_grid(self):
        small = DATA / "edge/wrf4/three_levels_diag"
        convert = ["wsm5_convert", small, "--size", "1500x1200", "--precision", "single"]
        subprocess.run([*convert, "-o", "large"], check=True, capture_output=True)
        self.addCleanup(os.remove, "large")
        result = alter("large", "large_result", "add refl_10cm 1111 2 333 0.5")
        self.addCleanup(os.remove, result)
        _, page = compare(result, "large", 0)
        self.assertLess(len(page.source), 500_000)
        for title in ("Columns off", "Result \N{MINUS SIGN} reference"):
            png = page.titled(title)[0]["png"]
            ((x, y, _),) = marked(png)
            self.assertLess(math.hypot(x - 1111 / 1500, y - 333 / 1200), 0.01)
            self.assertLessEqual(len(colours_of(png)[0]), 100)


unittest.main()
