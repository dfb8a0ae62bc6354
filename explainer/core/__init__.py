"""k-means in numpy alone, with no I/O: Lloyd's loop, its starts, the Trace that it leaves, and measures of it."""

from explainer.core.arrays import Floats, Ints
from explainer.core.clustering import kmeans
from explainer.core.starts import STARTS
from explainer.core.trace import Step, Trace

__all__ = ["STARTS", "Floats", "Ints", "Step", "Trace", "kmeans"]
