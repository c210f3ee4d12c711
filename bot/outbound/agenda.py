"""What to do next with a table's outbox: order, unless that keeps someone from their turn."""

from typing import NamedTuple

from bot.chat import Kind, Post, chat_of
from bot.outbound.pacing import FEW, Urgency
from bot.outbound.platform import Platform
from bot.store.outbox import Queued, Receipt

# With more than this waiting, urgency counts for more than order.
BACKLOG = 8
# Of one sender's spare replies. More would fill the outbox, and leave no room for another's.
REPLIES_WAITING = 10
# How many seconds each waits for a further move, which would make it needless.
PICTURE_WAITS, AN_UNHURRIED_EDIT_WAITS = 3, 15


class Job(NamedTuple):
    urgency: Urgency
    parcel: Queued
    post: Post
    chat: str
    not_before: float = 0

    @property
    def sender(self) -> tuple[str, str]:
        """The card is everyone's, whoever changed it last."""
        return self.chat, Kind.CARD if self.post.kind is Kind.CARD else self.post.by

    @property
    def line(self) -> str:
        """What backs off when it fails. Uploads may fail where words get through."""
        return f"{self.chat} pictures" if self.post.picture else self.chat


class Turns:
    """Senders take turns: among equals in urgency always, and otherwise after a few calls."""

    def __init__(self) -> None:
        # For each who is waiting, the calls made for others since their own last.
        self._passed: dict[tuple[str, str], int] = {}

    def in_order(self, jobs: list[Job]) -> list[Job]:
        if not self._passed:
            return jobs
        overdue = {sender for sender, calls in self._passed.items() if calls >= FEW}
        ordered = []
        for job in jobs:
            # No one is waiting for an old card to be folded.
            is_awaited = not (job.post.minor or job.post.picture or job.post.kind is Kind.HISTORY)
            if job.sender in overdue and is_awaited:
                overdue.remove(job.sender)
                job = job._replace(urgency=Urgency.PING)
            ordered.append(job)
        return sorted(ordered, key=lambda job: (job.urgency, -self._passed.get(job.sender, 0)))

    def taken(self, job: Job, among: list[Job]) -> None:
        others = {other.sender for other in among} - {job.sender}
        self._passed = {sender: self._passed.get(sender, 0) + 1 for sender in others}


def plan(platform: Platform, table: str, queue: list[Queued]) -> tuple[list[Job], list[Receipt]]:
    """What to do, in order; and receipts for what is not worth doing."""
    jobs, needless, in_line = [], [], set()
    backlog = len(queue) > BACKLOG
    card_waits = any(
        q.post and q.post.kind is Kind.CARD and not (q.is_shown or q.post.unhurried) for q in queue
    )
    replies: dict[str, int] = {}
    for queued in queue:
        post = queued.post
        if post is None or (not queued.sent and not platform.is_worth_sending(post)):
            needless.append(Receipt(queued, None, finished=True))
            continue
        if post.by and post.spare and post.kind is Kind.REPLY and not (queued.sent or post.to):
            replies[post.by] = replies.get(post.by, 0) + 1
            if replies[post.by] > REPLIES_WAITING:
                needless.append(Receipt(queued, None, finished=True))
                continue
        chat = post.to or chat_of(table)
        is_card = post.kind is Kind.CARD
        if post.picture and _is_outdated(queued, queue):
            needless.append(Receipt(queued, None, finished=True))
            continue
        if post.picture or (queued.sent and post.gone and platform.tidies_last):
            urgency = Urgency.HISTORY
        elif queued.sent and (post.open or post.gone):
            # A menu: someone has just tapped, and is looking at it.
            urgency = Urgency.HISTORY if card_waits and backlog else Urgency.MESSAGE
        elif queued.sent:
            urgency = Urgency.EDIT if is_card else Urgency.HISTORY
        elif is_card or post.pings:
            jumps = chat not in in_line or backlog or platform.pacer.is_tight(chat)
            urgency = Urgency.PING if jumps else Urgency.MESSAGE
        else:
            # Or one member's flood of rolls or questions would keep the card from being true.
            crowded = card_waits and (backlog or platform.pacer.is_tight(chat))
            gives_way = crowded or (backlog and post.spare)
            urgency = Urgency.HISTORY if gives_way else Urgency.MESSAGE
            in_line.add(chat)
        jobs.append(Job(urgency, queued, post, chat, _not_before(platform, queued, post)))
    return sorted(jobs, key=lambda j: (j.urgency, j.post.gone and platform.tidies_last)), needless


def as_it_is_now(job: Job, queue: list[Queued]) -> Job | None:
    """With the latest wording for its message."""
    found = next((queued for queued in queue if queued.slot == job.parcel.slot), None)
    return job._replace(parcel=found, post=found.post) if found and found.post else None


def _not_before(platform: Platform, queued: Queued, post: Post) -> float:
    if post.picture and not post.picture.asked:
        return post.at + PICTURE_WAITS
    # A card that still lacks its reactions gets them only after the edit.
    if post.unhurried and queued.sent and not platform.chores(post, queued.sent.chores):
        return post.at + AN_UNHURRIED_EDIT_WAITS
    return 0


def _is_outdated(queued: Queued, queue: list[Queued]) -> bool:
    """One that was asked for gives way only to another that is sure to be a new message."""
    assert queued.post and queued.post.picture
    to, asked = queued.post.to, queued.post.picture.asked
    later = (q.post.picture for q in queue if q.place > queued.place and q.post and q.post.to == to)
    return any(picture and (picture.asked or not asked) for picture in later)
