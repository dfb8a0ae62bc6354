"""The Python half of the player's larger views: each module has `prepare(run, page, place)`."""
