"""The system's Firefox, driven over WebDriver BiDi. Playwright drives only a build of its own."""

import asyncio
import itertools
import json
import re

from tests.programs import Program, free_port, need

PATIENCE_SECONDS = 40

# Firefox reports each lost connection, and the tests' small ruleset has no words.
_EXPECTED = re.compile(r".* ws://127|No words for .*skirmish")

# It is to reach nothing but the test's server, whose address needs no looking up.
_QUIET = {
    "app.normandy.enabled": False,
    "app.update.disabledForTesting": True,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
}

# The middle of the last element that matches, once it is in view and nothing lies over it.
_FIND = """(selector, text) => {
  const all = [...document.querySelectorAll(selector)];
  const found = all.findLast((each) => each.textContent.includes(text));
  found?.scrollIntoView({ block: "nearest" });
  const box = found?.getBoundingClientRect();
  const at = box && [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  return JSON.stringify(at && found.contains(document.elementFromPoint(...at)) ? at : null);
}"""

_FONTS_HAVE_LOADED = "async () => JSON.stringify((await document.fonts.ready).status)"


class Firefox(Program):
    def __init__(self, folder):
        port = free_port()
        self.url = f"ws://127.0.0.1:{port}/session"
        options = [
            "--headless",
            "--no-remote",
            "--profile",
            folder,
            "--remote-debugging-port",
            port,
        ]
        super().__init__(folder, [need("firefox-esr", "firefox"), *options])
        self.environment |= {"HOME": str(folder), "MOZ_DISABLE_NONLOCAL_CONNECTIONS": "1"}
        prefs = (f"user_pref({json.dumps(key)}, {json.dumps(to)});" for key, to in _QUIET.items())
        (folder / "user.js").write_text("\n".join(prefs))

    def is_ready(self):
        return "WebDriver BiDi listening" in self.output


class Tab:
    """Firefox's one tab. `errors` has what the page has thrown or logged as an error."""

    def __init__(self, socket):
        self.errors = []
        self._socket = socket
        self._ids = itertools.count()
        self._context = None

    async def begin(self):
        await self._ask("session.new", capabilities={})
        await self._ask("session.subscribe", events=["log.entryAdded"])
        self._context = (await self._ask("browsingContext.create", type="tab"))["context"]
        size = {"width": 1440, "height": 900}
        await self._ask("browsingContext.setViewport", context=self._context, viewport=size)

    async def goto(self, url):
        await self._ask("browsingContext.navigate", context=self._context, url=url, wait="complete")

    async def call(self, function, *texts):
        """Runs a function in the page. It takes texts, and returns JSON."""
        reply = await self._ask(
            "script.callFunction",
            functionDeclaration=function,
            arguments=[{"type": "string", "value": text} for text in texts],
            target={"context": self._context},
            awaitPromise=True,
        )
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    async def find(self, selector, text=""):
        return await self.call(_FIND, selector, text)

    async def see(self, selector, text=""):
        return await until(lambda: self.find(selector, text), f"{selector} {text}")

    async def click(self, selector, text=""):
        await self.see(selector, text)
        await self.call(_FONTS_HAVE_LOADED)  # until then, things may move
        await self.click_at(await self.see(selector, text))

    async def click_at(self, point):
        move = {"type": "pointerMove", "x": point[0], "y": point[1]}
        press = [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        await self._perform("pointer", [move, *press])

    async def type(self, text):
        keys = text.replace("\n", "\ue006")
        presses = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        await self._perform("key", presses)

    async def _perform(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        await self._ask("input.performActions", context=self._context, actions=[source])
        # Or else two clicks in one place would make a double click.
        await self._ask("input.releaseActions", context=self._context)

    async def _ask(self, method, **params):
        request = next(self._ids)
        await self._socket.send(json.dumps({"id": request, "method": method, "params": params}))
        while (message := json.loads(await self._socket.recv())).get("id") != request:
            entry = message["params"]
            if entry["level"] == "error" and not _EXPECTED.match(entry["text"]):
                self.errors.append(entry["text"])
        assert message["type"] == "success", message
        return message["result"]


async def until(look, what):
    for _ in range(PATIENCE_SECONDS * 10):
        if found := await look():
            return found
        await asyncio.sleep(0.1)
    raise AssertionError(f"Firefox never showed {what}")
