"""Scenarios that the tests of several blocks share."""

from io import BytesIO

from PIL import Image

from tests.support import REPOSITORY

BLOBS = """k = {k}
init = "random"
seed = {seed}
data = {{ generator = "blobs", n = 300, clusters = 3, spread = 1.1, seed = 3 }}
"""


def add_iris(course):
    """The best three clusters, of 50, 62 and 38 flowers."""
    course.write("data/iris.csv", (REPOSITORY / "content/data/iris.csv").read_bytes())
    data = '[data]\nfile = "../data/iris.csv"\ncolumns = "all"\nlabel = "species"\n'
    course.scenario("iris", f'k = 3\ninit = "random"\nseed = 41\n{data}')


def add_table(course, name, text, settings="k = 2", data=""):
    course.write(f"data/{name}.csv", text)
    course.scenario(name, f'{settings}\n[data]\nfile = "../data/{name}.csv"\n{data}\n')


def add_photo(course, name, pixels, settings="k = 4", data=""):
    file = BytesIO()
    Image.fromarray(pixels).save(file, "PNG", compress_level=1)
    course.write(f"data/{name}.png", file.getvalue())
    course.scenario(name, f'{settings}\n[data]\nimage = "../data/{name}.png"\n{data}\n')


def table_text(table):
    """The cells of a parsed <table>, row by row."""
    return [[" ".join(cell.text.split()) for cell in row.select("th, td")] for row in table.select("tr")]
