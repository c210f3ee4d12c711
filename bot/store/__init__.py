"""Everything that is kept, in Redis.

A key is `whosup:{shard}:kind:name`. The shard is the CRC-32 of the chat's name, modulo 16. It is a
Cluster hash tag, so one script can commit all of a table's keys. The kinds, by what names them:

A table
    table       `doc`, the table as JSON; `rev`, random at each write; `step:N`, each undo step
                under zlib, 50 each of the public, the GM's secret and the players' secret;
                `backdrop:ID`, the GM's last 3 pictures as JPEG.
    outbox      Posts not yet delivered, live messages' ids, and `unseen`: since when the clocks
                have waited for a delivery. It takes replies up to 100 fields or 200 KB (300 or
                400 KB for a GM or a move), other posts up to 1,000 or 500 KB, and posts over 64 KB,
                apart, up to 2 MB. It always takes the card.
    log         What /log tells: 500 moves, the latest as text and the rest in bundles of 50, each
                a JSON list under zlib. An entry is a time and its lines; U+001E begins a line
                that names the round, and U+001F one that only names a turn.
    seen        Hashes of the last 500 input ids.
A chat
    topics      The tables in its topics or threads.
A person
    desk        Their profile: their tables, the one last played or picked, the last addressed in
                private, and up to 50 saved encounters.
    bestiary    Up to 2,000 stat blocks by name, and as many that wait to replace one.
A platform
    due, mail, parked       Tables by their next timer; with posts waiting; with refused posts,
                            by their next try.
    stale                   Tables that have gone back in time, and await a new card.
    lease, listener, workers    Which worker does what, for 5 seconds.
    aside                   Updates set aside for a slow chat, until they are handled.
    heard, swept            When a listener was last caught up, and the latest long gap; the gap
                            that a shard has dealt with.
    pulses, probe           How it answers each worker, for 5 minutes; the write of /healthz.
A shard
    commits, listed         The count of its commits; whether older tables are in `topics` yet.
Various things
    note        Which bot the store belongs to, the Matrix sync token, live cards, direct chats,
                room successors, invitations, admitted chats, and who left a Telegram group.

In a Cluster, `listener`, `workers`, `heard` and `aside` are kept in shards 0, 1 and 3, and two
must agree.

Nothing that someone made expires. These go 30 days after they were last written: a table with no
fight, GM, setting, quiet hours or undo step, with its log and outbox; the outbox of a private chat
or a forgotten table; an empty profile; input ids; and the note that someone with no table left.
"""
