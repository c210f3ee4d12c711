import os

# The tests start Python hundreds of times, and without cached bytecode each takes seconds longer.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
