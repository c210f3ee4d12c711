"""Runs the embedded server for as long as any whosup uses it, and no longer.

Each user holds a shared lock on `users.lock`, which the system drops even on kill -9. So the
exclusive lock comes to this process at the moment that the last of them is gone.
"""

import fcntl
import os
import subprocess
import sys
import threading


def main(command: list[str]) -> None:
    # Two servers on one folder lose data silently. The server inherits this lock, and keeps it
    # even if the watchdog dies.
    only_one = os.open("server.lock", os.O_CREAT | os.O_RDWR, 0o600)
    try:
        fcntl.flock(only_one, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return
    server = subprocess.Popen(command, pass_fds=[only_one])

    def stop_after_the_last_user() -> None:
        fcntl.flock(os.open("users.lock", os.O_RDWR), fcntl.LOCK_EX)
        server.terminate()

    threading.Thread(target=stop_after_the_last_user, daemon=True).start()
    sys.exit(server.wait())


if __name__ == "__main__":
    main(sys.argv[1:])
