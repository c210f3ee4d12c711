"""From a `Sketch` to a PNG. Only this folder imports Pillow, and only a drawing imports it."""
