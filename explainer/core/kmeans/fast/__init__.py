"""Quicker ways to the labels and means of lloyd.py. Start reading at clusters.py, then runs.py."""
