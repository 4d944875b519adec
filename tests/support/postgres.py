"""A real, throwaway PostgreSQL cluster on loopback."""

import itertools
import os
import pwd
import shutil
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psycopg

from tests.support import needs
from tests.support.server import free_port


def programs():
    """The folder that holds initdb and pg_ctl. Debian keeps it off PATH."""
    if initdb := shutil.which("initdb"):
        return Path(initdb).resolve().parent
    debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), key=lambda path: float(path.parts[-3]))
    if not debians:
        needs.missing("PostgreSQL", "apt-get install postgresql, or put initdb and pg_ctl on PATH")
    return debians[-1].parent


def _unprivileged():
    """PostgreSQL refuses to run as root."""
    if os.geteuid():
        return {}
    try:
        account = pwd.getpwnam("postgres")
    except KeyError:
        account = pwd.getpwnam("nobody")
    return {"user": account.pw_uid, "group": account.pw_gid, "extra_groups": []}


class Postgres:
    """Use it as a context manager. `settings` go into postgresql.conf; commits are as durable as by default."""

    def __init__(self, **settings):
        self.programs = programs()
        self.port = free_port()
        self.settings = {"listen_addresses": "127.0.0.1", "port": self.port, "unix_socket_directories": ""} | settings
        self._account = _unprivileged()
        self._numbers = itertools.count(1)

    def __enter__(self):
        # Not under pytest's folder, which only its owner may enter.
        self.folder = Path(tempfile.mkdtemp(prefix="devils-dice-postgres-"))
        self.data, self.output = self.folder / "data", self.folder / "postgres.log"
        try:
            if self._account:
                os.chown(self.folder, self._account["user"], self._account["group"])
            self._run("initdb", "--username=dice", "--auth=trust", "--encoding=UTF8", "--locale=C", "--no-sync")
            with (self.data / "postgresql.conf").open("a") as conf:
                conf.writelines(f"{name} = '{value}'\n" for name, value in self.settings.items())
            self.start()
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        try:
            if (self.data / "postmaster.pid").exists():
                self.stop()
        finally:
            shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", self.output)

    def stop(self):
        """As abrupt as a crash: the next start recovers from the write-ahead log."""
        self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def url(self, name):
        return f"postgresql://dice@127.0.0.1:{self.port}/{name}"

    def new_database(self, options=""):
        """Makes an empty database, and returns its URL."""
        name = f"games{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} TEMPLATE template0 {options}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self.programs / program, *arguments, "--pgdata", self.data]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, timeout=120, **self._account)
        if done.returncode:
            log = self.output.read_text() if self.output.exists() else ""
            raise RuntimeError(f"{program} failed:\n{done.stdout}{done.stderr}{log}")


@contextmanager
def pgbouncer(cluster, url):
    """The same database's URL through PgBouncer, in transaction mode, with two connections for everyone."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")
    port, settings = free_port(), cluster.folder / "pgbouncer.ini"
    settings.write_text(
        f"[databases]\n* = host=127.0.0.1 port={cluster.port} user=dice\n[pgbouncer]\nlisten_addr = 127.0.0.1\n"
        f"listen_port = {port}\nunix_socket_dir =\nauth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
    )
    command = [program or needs.missing("PgBouncer", "apt-get install pgbouncer"), "--quiet", settings]
    with subprocess.Popen(command, cwd=cluster.folder, **_unprivileged()) as process:
        try:
            for _ in range(200):
                with suppress(ConnectionRefusedError), socket.create_connection(("127.0.0.1", port)):
                    break
                time.sleep(0.05)
            yield url.replace(f":{cluster.port}/", f":{port}/")
        finally:
            process.kill()
