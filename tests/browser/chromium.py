"""Drive a headless Chromium over its debugging pipe, with the standard library. Needs POSIX."""

import json
import os
import select
import shutil
import subprocess
import tempfile
import time

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = (
    *("--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"),
    "--disable-smooth-scrolling",
    *("--disable-background-networking", "--disable-component-update", "--remote-debugging-pipe"),
)
KEY_CODES = {"Tab": 9, "Enter": 13, "PageDown": 34, "ArrowLeft": 37, "ArrowUp": 38, "ArrowDown": 40}
CTRL, SHIFT = 2, 8
PATIENCE_SECONDS = 30


def find_chromium():
    return next(filter(None, map(shutil.which, NAMES)), None)


class Chromium:
    """One tab. `events` has all that the browser has told of it."""

    def __init__(self):
        self._profile = tempfile.TemporaryDirectory()
        flags = [*FLAGS, f"--user-data-dir={self._profile.name}"]
        flags += ["--no-sandbox"] * (os.geteuid() == 0)
        self._process = subprocess.Popen(
            [
                "sh",
                "-c",
                'exec "$@" 3<&0 4>&1 </dev/null >/dev/null',
                "sh",
                find_chromium(),
                *flags,
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            bufsize=0,
        )
        self._unread, self._last_id, self._session, self.events = b"", 0, {}, []
        target = self.send("Target.createTarget", url="about:blank")
        self._session = self.send("Target.attachToTarget", flatten=True, **target)
        for domain in ("Page", "Runtime", "Network"):
            self.send(f"{domain}.enable")

    def close(self):
        self._process.communicate(timeout=PATIENCE_SECONDS)  # It quits when the pipe closes.
        shutil.rmtree(self._profile.name, ignore_errors=True)
        self._profile.cleanup()

    def send(self, method, **params):
        self._last_id += 1
        request = {"id": self._last_id, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(request).encode() + b"\0")
        while (message := self._receive()).get("id") != self._last_id:
            pass
        if "error" in message:
            raise RuntimeError(message["error"])
        return message["result"]

    def open(self, url, width=1200, height=800, scripts=True, scheme="light"):
        self._load("Page.navigate", url="about:blank")
        self.send("Emulation.setScriptExecutionDisabled", value=not scripts)
        size = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.send("Emulation.setDeviceMetricsOverride", **size)
        self.emulate("screen", scheme)
        self.events.clear()
        self._load("Page.navigate", url=url)

    def emulate(self, media, scheme="light"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        self.send("Emulation.setEmulatedMedia", media=media, features=features)

    def reload(self):
        self._load("Page.reload")

    def back(self):
        before = self.value("location.href")
        self.value("history.back()")
        while self.value("location.href") == before:
            self._settle()
        self._settle()

    def value(self, expression):
        answer = self.send("Runtime.evaluate", expression=expression, returnByValue=True)
        if "exceptionDetails" in answer:
            raise RuntimeError(answer["result"].get("description"))
        return answer["result"].get("value")

    def texts(self, selector):
        """Of the elements that are displayed."""
        found = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.value(f"{found}.filter(e => e.checkVisibility()).map(e => e.innerText)")

    def click(self, selector, modifiers=0):
        x, y = self.value(
            f"{{ const e = document.querySelector({json.dumps(selector)}); "
            "e.scrollIntoView({block: 'center'}); const box = e.getClientRects()[0]; "
            "[box.x + box.width / 2, box.y + box.height / 2] }"
        )
        for kind in ("mousePressed", "mouseReleased"):
            button = {"button": "left", "clickCount": 1, "modifiers": modifiers}
            self.send("Input.dispatchMouseEvent", type=kind, x=x, y=y, **button)
        self._settle()

    def choose(self, name, value):
        self.value(
            f"{{ const e = document.querySelector('[name={name}]'); e.value = {json.dumps(value)}; "
            "e.dispatchEvent(new Event('change', {bubbles: true})) }"
        )

    def press(self, key, modifiers=0):
        event = {"key": key, "windowsVirtualKeyCode": KEY_CODES[key], "modifiers": modifiers}
        for kind in ("keyDown", "keyUp"):
            self.send("Input.dispatchKeyEvent", type=kind, text="\r" * (key == "Enter"), **event)
        if key != "Tab":
            self._settle()

    def type(self, text):
        for character in text:
            self.send("Input.insertText", text=character)

    def _load(self, method, **params):
        start = len(self.events)
        self.send(method, **params)
        while not any(each.get("method") == "Page.loadEventFired" for each in self.events[start:]):
            self._receive()
        self._settle()

    def _settle(self):
        """A change of address reaches the page in a later task."""
        time.sleep(0.15)

    def _receive(self):
        while b"\0" not in self._unread:
            is_ready = select.select([self._process.stdout], [], [], PATIENCE_SECONDS)[0]
            if not (data := is_ready and self._process.stdout.read(1 << 20)):
                raise RuntimeError("Chromium does not answer")
            self._unread += data
        text, _, self._unread = self._unread.partition(b"\0")
        self.events.append(json.loads(text))
        return self.events[-1]
