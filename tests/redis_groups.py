"""Several real Redis servers on loopback: replicas, sentinels, a cluster. All speak only TLS."""

import asyncio
import subprocess
import time
from contextlib import ExitStack, contextmanager
from urllib.parse import quote

import redis

from tests.programs import START_SECONDS, RedisServer, free_port, need

PASSWORD = "p@ss/word,#1"
SENTINEL_PASSWORD = "another&one"


def make_certificate(folder):
    """Signs itself, for 127.0.0.1 and localhost. Returns its file and its key's."""
    folder.mkdir(parents=True, exist_ok=True)
    certificate, key = folder / "certificate.pem", folder / "key.pem"
    request = "req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1"
    names = "-subj /CN=localhost -addext subjectAltName=IP:127.0.0.1,DNS:localhost"
    files = ["-out", certificate, "-keyout", key]
    command = [need("openssl"), *request.split(), *names.split(), *files]
    subprocess.run(command, check=True, capture_output=True)
    return certificate, key


def wait_for(condition):
    deadline = time.monotonic() + START_SECONDS
    while not _holds(condition):
        assert time.monotonic() < deadline, "it never came about"
        time.sleep(0.05)


def _holds(condition):
    try:
        return condition()
    except redis.ConnectionError:  # a sentinel cuts off the clients of a server that it promotes
        return False


async def eventually(condition):
    await asyncio.to_thread(wait_for, condition)


class GuardedRedis(RedisServer):
    def __init__(self, folder, certificate, *options, password=PASSWORD):
        super().__init__(folder)
        self.certificate, key = certificate
        self.password = password
        self.address = f"127.0.0.1:{self.port}"
        settings = {
            "port": 0,
            "tls-port": self.port,
            "tls-cert-file": self.certificate,
            "tls-key-file": key,
            "tls-ca-cert-file": self.certificate,
            "tls-auth-clients": "no",
            "tls-replication": "yes",
            "requirepass": password,
            "masterauth": password,
            "repl-diskless-sync-delay": 0,
        }
        self.command += [str(word) for k, v in settings.items() for word in (f"--{k}", v)]
        self.command += map(str, options)

    def client(self):
        secrets = {"password": self.password, "ssl": True, "ssl_ca_certs": str(self.certificate)}
        return redis.Redis("127.0.0.1", self.port, retry=None, **secrets)

    def ask(self, *words):
        with self.client() as client:
            return client.execute_command(*words)

    def is_in_step(self):
        return self.ask("INFO").get("master_link_status") == "up"


def _url(scheme, servers, rest=""):
    hosts = ",".join(server.address for server in servers)
    login = f":{quote(PASSWORD, safe='')}@"
    return f"{scheme}://{login}{hosts}{rest}?ssl_ca_certs={servers[0].certificate}"


class Replicated:
    """A `primary` and its `replica`. With sentinels, `url` is theirs."""

    def __init__(self, folder, stack, sentinels):
        certificate = make_certificate(folder)
        self.primary = stack.enter_context(GuardedRedis(folder / "primary", certificate))
        follow = ("--replicaof", "127.0.0.1", self.primary.port)
        self.replica = stack.enter_context(GuardedRedis(folder / "replica", certificate, *follow))
        wait_for(self.replica.is_in_step)
        self.url = _url("rediss", [self.primary])
        self.sentinels = [
            stack.enter_context(self._sentinel(folder / f"sentinel-{number}", certificate))
            for number in range(sentinels)
        ]
        if sentinels:
            self.url = _url("rediss+sentinel", self.sentinels, "/tirada/0")
            self.url += f"&sentinel_password={quote(SENTINEL_PASSWORD)}"
            wait_for(lambda: all(map(self._knows_the_rest, self.sentinels)))

    def _sentinel(self, folder, certificate):
        sentinel = GuardedRedis(folder, certificate, password=SENTINEL_PASSWORD)
        (folder / "sentinel.conf").write_text(
            f"sentinel monitor tirada 127.0.0.1 {self.primary.port} 2\n"
            f'sentinel auth-pass tirada "{PASSWORD}"\n'
            "sentinel down-after-milliseconds tirada 1500\n"
            "sentinel failover-timeout tirada 4000\n"
        )
        sentinel.command[1:1] = ["sentinel.conf", "--sentinel"]
        return sentinel

    def _knows_the_rest(self, sentinel):
        known = sentinel.ask("INFO")["master0"]
        return (known["slaves"], known["sentinels"]) == (1, len(self.sentinels))


@contextmanager
def replicated(folder, *, sentinels=0):
    with ExitStack() as stack:
        yield Replicated(folder, stack, sentinels)


class Cluster:
    """Three `primaries`, and perhaps `replicas` of them in the same order."""

    _SHARES = ((0, 5460), (5461, 10922), (10923, 16383))

    def __init__(self, folder, stack, with_replicas):
        certificate, buses = make_certificate(folder), {}
        for number in range(6 if with_replicas else 3):
            options = ["--cluster-enabled", "yes", "--cluster-port", bus := free_port()]
            options += ["--tls-cluster", "yes", "--cluster-node-timeout", 2000]
            server = GuardedRedis(folder / f"member-{number}", certificate, *options)
            buses[stack.enter_context(server)] = bus
        self.members = members = list(buses)
        self.primaries, self.replicas = members[:3], members[3:]
        self.url = _url("rediss+cluster", members[:2])
        for epoch, (primary, slots) in enumerate(zip(self.primaries, self._SHARES, strict=True), 1):
            primary.ask("CLUSTER", "ADDSLOTSRANGE", *slots)
            primary.ask("CLUSTER", "SET-CONFIG-EPOCH", epoch)
        for number, member in enumerate(members):
            for other in members[:number]:
                member.ask("CLUSTER", "MEET", "127.0.0.1", other.port, buses[other])
        wait_for(lambda: all(b"state:ok" in each.ask("CLUSTER", "INFO") for each in members))
        for replica, primary in zip(self.replicas, self.primaries, strict=False):
            replica.ask("CLUSTER", "REPLICATE", primary.ask("CLUSTER", "MYID"))
        wait_for(lambda: all(map(self._is_settled, members)))

    def _is_settled(self, member):
        knows_replicas = member.ask("CLUSTER", "NODES").count(b"slave") == len(self.replicas)
        return knows_replicas and (member in self.primaries or member.is_in_step())

    def holder_of(self, table):
        slot = self.primaries[0].ask("CLUSTER", "KEYSLOT", table)
        return self.primaries[sum(slot > last for _, last in self._SHARES)]

    def move(self, table, destination):
        """Reshards the table's slot, as redis-cli would."""
        source = self.holder_of(table)
        slot = source.ask("CLUSTER", "KEYSLOT", table)
        from_id, to_id = (each.ask("CLUSTER", "MYID") for each in (source, destination))
        destination.ask("CLUSTER", "SETSLOT", slot, "IMPORTING", from_id)
        source.ask("CLUSTER", "SETSLOT", slot, "MIGRATING", to_id)
        keys = source.ask("CLUSTER", "GETKEYSINSLOT", slot, 100)
        where = ("127.0.0.1", destination.port, "", 0, 20_000)
        source.ask("MIGRATE", *where, "AUTH", PASSWORD, "KEYS", *keys)
        for primary in (destination, source):
            primary.ask("CLUSTER", "SETSLOT", slot, "NODE", to_id)


@contextmanager
def cluster(folder, *, with_replicas=False):
    with ExitStack() as stack:
        yield Cluster(folder, stack, with_replicas)
