"""The kinds of `chart` block: what each draws, and how it is put in words."""
