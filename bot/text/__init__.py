"""Words, in and out: spans, languages, names, amounts and dice notation.

What people type is read as they mean it. What is ambiguous is refused, naming the readings.
"""
