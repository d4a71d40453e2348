"""Drives headless Chromium over its DevTools pipe, with nothing but the standard library."""
import json
import os
import select
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

import tap

FLAGS = [
    "--headless", "--remote-debugging-pipe", "--disable-gpu", "--disable-quic", "--no-first-run",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--disable-dev-shm-usage", "--host-resolver-rules=MAP * ~NOTFOUND",
]
ALARMS = "Runtime.exceptionThrown", "Log.entryAdded", "Page.javascriptDialogOpening"
PATIENCE = 120


class Browser:
    """One tab. `trouble` gathers the page's errors, dialogs and requests for anything else."""

    def __init__(self) -> None:
        program = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which(
            "chromium-browser")
        if not program or os.name != "posix":
            raise tap.Skip("Chromium was not found; install chromium, or set CHROMIUM to its path")
        self.trouble: list[Any] = []
        self._profile = tempfile.TemporaryDirectory()
        self._received = b""
        self._calls = 0
        self._address = ""
        self._loaded = False
        self._session: dict[str, str] = {}
        flags = FLAGS + [f"--user-data-dir={self._profile.name}"]
        if os.geteuid() == 0:
            flags.append("--no-sandbox")  # It will not start as root otherwise.
        # Chromium reads commands from descriptor 3, and answers on 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null', "sh", program, *flags],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        target = self.call("Target.createTarget", url="about:blank")["targetId"]
        self._session = self.call("Target.attachToTarget", targetId=target, flatten=True)
        for domain in "Page", "Runtime", "Log", "Network":
            self.call(f"{domain}.enable")

    def close(self) -> None:
        assert self._process.stdin
        self._process.stdin.close()
        try:
            self._process.wait(PATIENCE)
        finally:
            self._process.kill()
            shutil.rmtree(self._profile.name, ignore_errors=True)

    def _receive(self) -> Any:
        assert self._process.stdout
        while b"\0" not in self._received:
            assert select.select([self._process.stdout], [], [], PATIENCE)[0], "Chromium is silent"
            piece = os.read(self._process.stdout.fileno(), 1 << 20)
            assert piece, "Chromium has quit"
            self._received += piece
        text, self._received = self._received.split(b"\0", 1)
        message = json.loads(text)
        event, details = message.get("method"), message.get("params")
        self._loaded |= event == "Page.loadEventFired"
        if event in ALARMS or (event == "Network.requestWillBeSent"
                               and details["request"]["url"] != self._address):
            self.trouble.append(details)
        return message

    def call(self, method: str, **parameters: object) -> Any:
        assert self._process.stdin
        self._calls += 1
        command = {"id": self._calls, "method": method, "params": parameters, **self._session}
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        self._process.stdin.flush()
        while (message := self._receive()).get("id") != self._calls:
            pass
        assert "error" not in message, message
        return message["result"]

    def open(self, page: Path, width: int = 1280, height: int = 900) -> float:
        """Returns the seconds until the page was drawn."""
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=height,
                  deviceScaleFactor=1, mobile=False)
        self.trouble.clear()
        self._address = page.as_uri()
        return self._load("Page.navigate", url=self._address)

    def reload(self) -> None:
        self._load("Page.reload")

    def _load(self, method: str, **parameters: object) -> float:
        self._loaded = False
        started = time.monotonic()
        self.call(method, **parameters)
        while not self._loaded:
            self._receive()
        self.evaluate("new Promise((go) => requestAnimationFrame(() => setTimeout(go)))")
        return time.monotonic() - started

    def evaluate(self, script: str) -> Any:
        answer = self.call("Runtime.evaluate", expression=script, returnByValue=True,
                           awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def wait_until(self, script: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while not self.evaluate(script):
            assert time.monotonic() < deadline, f"never true: {script}"
            time.sleep(0.05)

    def each(self, selector: str, script: str = "it.textContent") -> Any:
        """The script's value for each element, which it knows as `it`."""
        return self.evaluate(
            f"[...document.querySelectorAll({json.dumps(selector)})].map((it) => {script})")

    def click(self, selector: str, across: float = 0.5, times: int = 1) -> None:
        """Clicks the first match with the mouse, that far across it."""
        self.evaluate(f"document.querySelector({json.dumps(selector)})"
                      ".scrollIntoView({block: 'center'})")
        box = self.each(selector, "it.getBoundingClientRect().toJSON()")[0]
        for kind in "mousePressed", "mouseReleased":
            self.call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=times,
                      x=box["x"] + across * box["width"], y=box["y"] + box["height"] / 2)

    def press(self, key: str, shift: bool = False) -> None:
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, modifiers=8 * shift)
