"""Real programs for tests, on loopback: redis-server and `tirada serve`."""

import os
import random
import shutil
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

import pytest
import redis

START_SECONDS = 180
TIRADA = (sys.executable, "-m", "tirada_server")
REDIS_SERVER = os.environ.get("TIRADA_TEST_REDIS_SERVER", "redis-server")

# Below those that the system gives to outgoing connections, one of which could otherwise take the
# port of a server that is starting or restarting.
_ALL_PORTS = range(12_000, 32_000)
# A port is free for a while before its server binds it, so parallel workers share none.
_WORKER = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0").removeprefix("gw"))
_OWN_PORTS = _ALL_PORTS[_WORKER :: int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", "1"))]
_PORTS = islice(cycle(_OWN_PORTS), random.randrange(len(_OWN_PORTS)), None)


def need(*names):
    """The first of these programs on the PATH. With none, skips the test, or in CI fails it."""
    for name in names:
        if path := shutil.which(name):
            return path
    message = f"{names[0]} is not installed"
    return pytest.fail(message) if os.environ.get("CI") else pytest.skip(message)


def free_port():
    while True:
        with suppress(OSError), socket.socket() as probe:
            probe.bind(("127.0.0.1", port := next(_PORTS)))
            return port


class Program:
    """Keeps its port and its folder from one `start` to the next."""

    def __init__(self, folder, command):
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        self.command = [str(word) for word in command]
        self.environment = {k: v for k, v in os.environ.items() if not k.startswith("TIRADA_")}
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.kill()

    @property
    def output(self):
        """Everything that it has printed or logged."""
        return (self.folder / "output.txt").read_text()

    def start(self):
        with (self.folder / "output.txt").open("a") as output:
            self.process = subprocess.Popen(
                self.command,
                cwd=self.folder,
                env=self.environment,
                stdout=output,
                stderr=subprocess.STDOUT,
            )
        deadline = time.monotonic() + START_SECONDS
        while not self.is_ready():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                pytest.fail(f"{self.command[0]} did not start:\n{self.output}")
            time.sleep(0.02)
        return self

    def is_ready(self):
        raise NotImplementedError

    def kill(self):
        """SIGKILL."""
        self.process.kill()
        self.process.wait()

    def stop(self):
        """SIGTERM. Returns the exit status."""
        self.process.terminate()
        return self.process.wait(timeout=START_SECONDS)

    def restart(self):
        self.kill()
        self.start()

    def pause(self):
        self.process.send_signal(signal.SIGSTOP)

    def resume(self):
        self.process.send_signal(signal.SIGCONT)


class RedisServer(Program):
    """Durable, unless `options` say otherwise."""

    def __init__(self, folder, *options):
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"
        durable = ["--appendonly", "yes", "--appendfsync", "always", "--save", ""]
        durable += ["--aof-load-truncated", "no"]
        address = ["--bind", "127.0.0.1", "--port", self.port]
        super().__init__(folder, [need(REDIS_SERVER), *address, *durable, *options])

    def client(self):
        return redis.Redis("127.0.0.1", self.port, retry=None)

    def mend_and_start(self):
        """As the docs tell a host to, once Redis has died in the middle of a write."""
        check = [need("redis-check-aof"), "--fix", "appendonlydir/appendonly.aof.manifest"]
        subprocess.run(check, cwd=self.folder, input=b"y\n", capture_output=True, check=True)
        self.start()

    def is_ready(self):
        try:
            with self.client() as client:
                return client.ping()
        except redis.AuthenticationError:
            return True
        except redis.ConnectionError:
            return False


class TiradaServer(Program):
    """On SQLite in its folder, or on `redis_url`. It has no rate limit unless `options` set one."""

    def __init__(self, folder, *options, redis_url=None):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.store = ["--redis", redis_url] if redis_url else ["--data", folder / "data"]
        serve = [*TIRADA, "serve", "--port", self.port]
        super().__init__(folder, [*serve, *self.store, "--rate-limit", 0, *options])

    def with_skirmish(self):
        """Installs the tests' small ruleset, as another package would: by its entry point."""
        package = self.folder / "skirmish-1.dist-info"
        package.mkdir(exist_ok=True)
        (package / "METADATA").write_text("Name: skirmish\nVersion: 1\n")
        (package / "entry_points.txt").write_text(
            "[tirada.rulesets]\nskirmish = tests.domain.skirmish:RULESET\n"
        )
        self.environment["PYTHONPATH"] = f"{self.folder}{os.pathsep}{Path(__file__).parent.parent}"
        return self

    def is_ready(self):
        try:
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(
                f"{self.url}/healthz", timeout=5
            ):
                return True
        except OSError:
            return False
