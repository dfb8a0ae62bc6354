"""The rows that a run clustered, as a file that a short program can load. Nothing else from the source is in it."""

import csv
import io
from dataclasses import dataclass
from functools import cached_property

from explainer.lessons.blocks.code.preparing import loaded_by
from explainer.lessons.blocks.code.source import number, string
from explainer.scenarios import Run
from explainer.scenarios.labels_csv import as_text

_MOST_CELLS_IN_CODE = 48


@dataclass
class DataFile:
    run: Run

    @staticmethod
    def needed_by(run: Run) -> bool:
        """A few points are written in the program itself."""
        return run.dataset.image is not None or loaded_by(run).values.size > _MOST_CELLS_IN_CODE

    @property
    def name(self) -> str:
        return f"{self.run.name}.{'png' if self.run.dataset.image else 'csv'}"

    @property
    def media_type(self) -> str:
        return "image/png" if self.run.dataset.image else "text/csv"

    @cached_property
    def content(self) -> bytes:
        dataset = loaded_by(self.run)
        if not dataset.image:
            rows = (",".join(map(number, row)) + "\n" for row in dataset.values.tolist())
            return (_header(dataset.columns) + "".join(rows)).encode()
        from PIL import Image

        pixels, file = dataset.image.painted(dataset.values), io.BytesIO()
        Image.fromarray(pixels[..., :3] if dataset.image.opaque.all() else pixels).save(file, "PNG", compress_level=3)
        return file.getvalue()

    def loading(self, variable: str, opened: str | None = None) -> list[str]:
        """The lines that read the rows into `variable`: from the file by name, or from the expression `opened`."""
        file, dataset = opened or string(self.name), loaded_by(self.run)
        if not dataset.image:
            shape = ", ndmin=2" if 1 in dataset.values.shape else ""
            encoding = "" if "".join(dataset.columns).isascii() else ', encoding="utf-8"'
            return [f'{variable} = np.loadtxt({file}, delimiter=",", skiprows=1{shape}{encoding})']
        rows = "pixels.reshape(-1, 3)" if dataset.image.opaque.all() else "pixels[pixels[..., 3] > 0, :3]"
        return [f"pixels = np.asarray(Image.open({file}), dtype=float)", f"{variable} = {rows}"]


def _header(columns: list[str]) -> str:
    line = io.StringIO()
    names = [as_text(name) for name in columns]
    csv.writer(line, lineterminator="\n").writerow(names)
    return line.getvalue()
