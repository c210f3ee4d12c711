"""An input's way to its outcome. Pure: no I/O, and no feature's name.

Start at `step`. A feature declares itself in `catalog` and `hooks`, is handed a `scene`, acts
through `who` and `play`, and answers with a `then` or a `page`. All that is stored is in `state`.
"""
