import os
import struct
import subprocess
import sys
import zipfile
import zlib

import openpyxl
import pytest
from PIL import Image

from tests.support import Course

# One process tries every case, with too little memory and processor time to load what it should refuse.
UNDER_CAPS = """
import resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_AS, (1 << 30, 1 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
from explainer.errors import AuthorError
from explainer.scenarios import load_run
for path in map(Path, sys.argv[1:]):
    try:
        load_run(path)
    except AuthorError as error:
        print(path.stem, error.problems[0].message, sep="|")
"""
BLOBS = '[data]\ngenerator = "blobs"\n'
DENSITY = 'algorithm = "dbscan"\neps = 1.0\n'
WIDE = ",".join(f"c{column}" for column in range(1000))


def table(name):
    return f'k = 1\n[data]\nfile = "../{name}"\ncolumns = ["c0"]'


CASES = {
    "k": ("k = 257\n" + BLOBS, "256"),
    "max_iter": ("k = 2\nmax_iter = 1001\n" + BLOBS, "1,000"),
    "restarts": ("k = 2\nrestarts = 1001\n" + BLOBS, "1,000"),
    "n": (f"k = 2\n{BLOBS}n = 10_000_000_000", "1,000,000"),
    "clusters": (f"k = 2\n{BLOBS}clusters = 257", "256"),
    "inline rows": (f"k = 1\n[data]\npoints = [{'[1],' * 1_000_001}]", "1,000,000"),
    "inline columns": (f"k = 1\n[data]\npoints = [[{'1,' * 1001}]]", "1,000"),
    "nesting": (f"k = 1\n[data]\npoints = {'[' * 5000}{']' * 5000}", "20"),
    "likes": ('k = 1\n[data]\nlike = "like0"', "20"),
    "rows": (table("rows.csv"), "1,000,000 rows"),
    "blank rows": (table("blank.csv"), "1,000,000 rows"),
    "columns": (table("columns.csv"), "1,000 columns"),
    "one line": (table("line.csv"), "1,000 columns"),
    "cells": (table("cells.csv"), "50,000,000 cells"),
    "bytes": (table("bytes.csv"), "500 MB"),
    "far cell": (table("far.xlsx"), "1,000 columns"),
    "packed": (table("packed.xlsx"), "500 MB"),
    "overflow": (table("huge.csv"), "overflow"),
    "typed matrix": (f"{DENSITY}[data]\nmatrix = [{'[1],' * 1001}]", "1,000"),
    "matrix rows": (f'{DENSITY}[data]\nmatrix = "../rows.csv"', "1,000 rows"),
    "matrix columns": (f'{DENSITY}[data]\nmatrix = "../line.csv"', "1,000"),
    "matrix bytes": (f'{DENSITY}[data]\nmatrix = "../bytes.csv"', "50 MB"),
    "matrix just over": (f'{DENSITY}[data]\nmatrix = "../triangle.csv"', "1,000 rows"),
    "photo": ('k = 1\n[data]\nimage = "../19000.png"', "120 megapixels"),
    "photo just over": ('k = 1\n[data]\nimage = "../12001.png"', "120 megapixels"),
    "pixels": ('k = 1\n[data]\nimage = "../large.png"\nmax_side = 5000', "1,000,000 rows"),
}


def png_header(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n\0\0\0\r" + header + struct.pack(">I", zlib.crc32(header)) + b"\0\0\0\0IDAT"


def write_oversized_files(course):
    course.write("rows.csv", "c0\n" + "1\n" * 1_000_001)
    course.write("blank.csv", "c0\n1\n" + "\n" * 4_000_000)
    course.write("columns.csv", f"{WIDE},more\n{'1,' * 1000}1\n")
    course.write("line.csv", "1," * 5_000_000)
    course.write("cells.csv", f"{WIDE}\n" + "1\n" * 50_001)
    course.write("triangle.csv", "".join("1," * row + "1\n" for row in range(1000)))
    course.write("huge.csv", "c0\n1e200\n")
    os.truncate(course.write("bytes.csv", "c0\n"), 500_000_001)
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "c0", 1
    book.save(course.root / "far.xlsx")
    with zipfile.ZipFile(course.root / "packed.xlsx", "w") as archive:
        archive.writestr("xl/worksheets/sheet1.xml", "")
        archive.infolist()[0].file_size = 600_000_000
    for width in (19_000, 12_001):
        course.write(f"{width}.png", png_header(width, 10_000))
    Image.new("L", (1001, 1000)).save(course.root / "large.png")
    for depth in range(30):
        course.scenario(f"like{depth}", f'k = 1\n[data]\nlike = "like{depth + 1}"')


@pytest.fixture(scope="module")
def refusals(tmp_path_factory):
    pytest.importorskip("resource")
    course = Course(tmp_path_factory.mktemp("limits"))
    write_oversized_files(course)
    paths = [course.scenario(name, toml) for name, (toml, _) in CASES.items()]
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    result = subprocess.run([sys.executable, "-c", UNDER_CAPS, *paths], capture_output=True, text=True, env=environment)
    assert (result.returncode, result.stderr) == (0, "")
    return dict(line.split("|") for line in result.stdout.splitlines())


@pytest.mark.parametrize("name", CASES)
def test_input_past_a_limit_is_refused_by_name_in_little_memory(refusals, name):
    assert "limit" in refusals[name] and CASES[name][1] in refusals[name]
