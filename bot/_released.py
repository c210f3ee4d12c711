"""Where released modules and names have gone. Each still imports from its old place."""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from types import ModuleType

__all__: list[str] = []

# A module, or `module:name`, and where it is now.
MOVED = {
    "bot.admission": "bot.inbound.admission",
    "bot.checkup": "bot.cli.checkup",
    "bot.config": "bot.common.config",
    "bot.courier": "bot.outbound.courier",
    "bot.desk": "bot.inbound.private_chat",
    "bot.engine": "bot.inbound.engine",
    "bot.lanes": "bot.common.tasks",
    "bot.logs": "bot.common.logs",
    "bot.metrics": "bot.common.metrics",
    "bot.pacing": "bot.outbound.pacing",
    "bot.platforms.base": "bot.outbound.platform",
    "bot.shift": "bot.runtime.platform_worker",
    "bot.step": "bot.inbound.step",
    "bot.store.desks": "bot.store.profiles",
    "bot.table.quiet": "bot.chat.quiet",
    "bot.text": "bot.chat.text",
    "bot.web": "bot.runtime.web",
    "bot.worker": "bot.runtime.worker",
    "bot.lanes:Errands": "bot.common.tasks:BackgroundTasks",
    "bot.lanes:Lanes": "bot.common.tasks:KeyedLocks",
    "bot.shift:Shift": "bot.runtime.platform_worker:PlatformWorker",
    "bot.store.desks:Desk": "bot.store.profiles:Profile",
    "bot.store.desks:Desks": "bot.store.profiles:Profiles",
    "bot.store.outbox:Parcel": "bot.store.outbox:Queued",
}


def _names_that_left(module: str) -> dict[str, str]:
    homes = {module, *(old for old, new in MOVED.items() if new == module)}
    return {
        name: new
        for old, new in MOVED.items()
        for home, _, name in [old.partition(":")]
        if name and home in homes
    }


class _Forwarder:
    """Makes an old path the very module that it became, so that patching either patches both."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if name in MOVED:
            return ModuleSpec(name, _Alias(name, ""))
        if name.startswith("bot.") and _names_that_left(name):
            spec = PathFinder.find_spec(name, path)
            assert spec and spec.origin
            spec.loader = _WithOldNames(name, spec.origin)
            return spec
        return None


class _Alias(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        sys.modules[self.name] = import_module(MOVED[self.name])


class _WithOldNames(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        left = _names_that_left(self.name)

        def forward(name: str) -> object:
            if name not in left:
                raise AttributeError(f"module {self.name!r} has no attribute {name!r}")
            home, _, new = left[name].partition(":")
            return getattr(import_module(home), new)

        vars(module)["__getattr__"] = forward
        super().exec_module(module)
        module.__all__.extend(left)


def forward_old_paths() -> None:
    sys.meta_path.insert(0, _Forwarder())
