"""The parts of the quiz block: reading its body, and preparing each kind of answer."""
