"""The subcommands. Each imports what it needs, so that the others start fast."""

import json
import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.running import configured, fail, serve
from bot.common.config import Config, Misconfigured

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

# With it both heroes hit, one saves, and the standing order ends the fight.
EXAMPLE_SEED = 154


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """Runs initiative for play-by-post fights on Telegram and Matrix."""
    if context.invoked_subcommand is None:
        run()


@app.command()
def run() -> None:
    """Run the bot on every configured platform. This is the default."""
    serve()


@app.command()
def play(
    script: Annotated[
        Path | None, typer.Argument(help="Lines to play; else standard input.")
    ] = None,
    table: Annotated[str | None, typer.Option(help="Keep the table under this name.")] = None,
    seed: Annotated[int | None, typer.Option(help="Fix the dice of the whole run.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Answer each line in JSON.")] = False,
    example: Annotated[bool, typer.Option("--example", help="Play the example fight.")] = False,
) -> None:
    """Play at the terminal, with no account."""
    if example:
        script, seed = (
            Path(str(files("bot") / "example.txt")),
            EXAMPLE_SEED if seed is None else seed,
        )
    table = table and os.fsencode(table).decode(errors="replace")
    by_hand = script is None and sys.stdin.isatty() and not as_json

    async def work(config: Config) -> None:
        from bot.platforms.console import HINT, Screen
        from bot.platforms.terminal import Terminal
        from bot.store import safety
        from bot.store.connection import connect

        # The event loop's own handler could not break into a wait for the next line.
        signal.signal(signal.SIGINT, signal.default_int_handler)
        lines = _typed() if by_hand else _read(script)
        async with connect(config) as redis:
            if table:
                await safety.insist(redis, config.accepts_data_loss)
            terminal, screen = Terminal(redis, table, seed, config.data_dir / "files"), Screen()
            if by_hand:
                screen.console.print(HINT)
            try:
                for line in lines:
                    if (answer := await terminal.hear(line)) is None:
                        continue
                    if as_json:
                        print(json.dumps(terminal.as_json(answer)), flush=True)
                        continue
                    if not by_hand:
                        screen.echo(line)
                    screen.show(answer)
            finally:
                await terminal.close()

    configured(work)


@app.command()
def check() -> None:
    """Try the configuration, and say what to mend."""

    async def work(config: Config) -> None:
        from bot.cli import checkup

        sound = True
        async for ok, finding in checkup.findings(config):
            print(f"{'ok  ' if ok else 'MEND'}  {finding}", flush=True)
            sound &= ok
        raise typer.Exit(0 if sound else 1)

    configured(work)


@app.command()
def chart(system: Annotated[str, typer.Argument()] = "odyssey") -> None:
    """Print a system's state machine, as Mermaid."""
    from fsm import mermaid
    from fsm.charts import CHARTS

    if system.lower() not in CHARTS:
        fail(f"There is no system {system!r}. Pick one of {', '.join(CHARTS)}.", 2)
    print(mermaid.draw(CHARTS[system.lower()]))


Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace what is already there.")]


@app.command()
def backup(file: Path, overwrite: Overwrite = False) -> None:
    """Write everything stored to a file of JSON Lines."""

    async def work(config: Config) -> None:
        from bot.store.backup import save
        from bot.store.connection import connect

        if file.exists() and not overwrite:
            raise Misconfigured(f"{file} exists. Pick another name, or add --overwrite.")
        async with connect(config) as redis:
            with _progress("Backing up") as progress:
                count = await save(redis, file, progress)
        print(f"Backed up {count} records to {file}.")

    configured(work)


@app.command()
def restore(file: Path, overwrite: Overwrite = False) -> None:
    """Read a backup into the store. Stop the bot first."""

    async def work(config: Config) -> None:
        from bot.store import backup, safety
        from bot.store.connection import connect

        async with connect(config) as redis:
            await safety.insist(redis, config.accepts_data_loss)
            with _progress("Restoring") as progress:
                count = await backup.restore(redis, file, overwrite, progress)
        print(f"Restored {count} records from {file}.")

    configured(work)


def _read(script: Path | None) -> Iterator[str]:
    try:
        if script:
            # Whole, so that a file that cannot be read plays no line at all.
            text = script.read_text(encoding="utf-8-sig")
            if "\0" in text:
                raise UnicodeError
            yield from text.split("\n")
        else:
            yield from (line.decode("utf-8-sig") for line in sys.stdin.buffer)
    except UnicodeError:
        raise Misconfigured(
            f"{script or 'The input'} is not UTF-8 text. Save it as UTF-8."
        ) from None


def _typed() -> Iterator[str]:
    with suppress(ImportError):
        import readline  # noqa: F401 (gives input() its history and editing)
    try:
        while (line := input("› ")).strip().lower() not in ("quit", "exit"):
            yield line
    except (EOFError, KeyboardInterrupt):
        print()


@contextmanager
def _progress(what: str) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(*columns, console=Console(stderr=True))
    task = bar.add_task(what)

    def advance(done: int, total: int) -> None:
        # Not before there is progress, so that a refusal stays one line.
        bar.start()
        bar.update(task, completed=done, total=total)

    try:
        yield advance
    finally:
        if bar.live.is_started:
            bar.stop()
