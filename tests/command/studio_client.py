"""Starts `deem studio` in a test's folder, and calls it on loopback as its page does."""
import http.client
import json
import subprocess
import time
from typing import Any, Callable, Mapping, NamedTuple, Optional, TypeVar
from urllib.parse import urlsplit

import tap
from harness import DEEM, ENVIRONMENT, Folder, equal

# No test depends on time, so this only bounds how long a failure takes.
PATIENCE_SECONDS = 120

Result = TypeVar("Result")


def eventually(attempt: Callable[[], Optional[Result]]) -> Result:
    """Tries until the result is true, and gives it."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (result := attempt()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


class Response(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


class Studio:
    """Leaving it interrupts the server, which must then end well."""

    LEAD = ""  # what is printed before the address
    INTERRUPTED = 0  # the exit status

    def __init__(self, folder: Folder, *words: str, opens: bool = False,
                 variables: Optional[Mapping[str, str]] = None,
                 prepare: Optional[Callable[[], object]] = None) -> None:
        """`words` follow "deem studio", and `prepare` runs in the new process."""
        self.start(folder, [DEEM, "studio", *(words or ["model.json"]),
                            *([] if opens else ["--no-open"])], variables or {}, prepare)

    def start(self, folder: Folder, command: list[str], variables: Mapping[str, str],
              prepare: Optional[Callable[[], object]] = None) -> None:
        # Unsaved work is kept among the user's own files, which a test must leave alone.
        environment = {**ENVIRONMENT, "XDG_STATE_HOME": str(folder.path / ".state"), **variables}
        self.process = subprocess.Popen(
            command, cwd=folder.path, env=environment, stdout=subprocess.PIPE,
            stderr=subprocess.PIPE, preexec_fn=prepare, encoding="utf-8")
        assert self.process.stdout
        self.address = self.process.stdout.readline().rstrip("\n").removeprefix(self.LEAD)
        self.messages = "" if self.address else self.process.communicate()[1]
        if "built without the studio" in self.messages:
            raise tap.Skip("this build has no studio")
        assert self.address, self.messages
        self.port = urlsplit(self.address).port
        self.page = urlsplit(self.address).path

    def __enter__(self) -> "Studio":
        return self

    def __exit__(self, *_: object) -> None:
        self.process.terminate()
        self.messages = self.process.communicate(timeout=PATIENCE_SECONDS)[1]
        assert self.process.returncode == self.INTERRUPTED, self.messages

    def send(self, method: str, path: str, body: Any = None, **headers: str) -> Response:
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE_SECONDS)
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            return Response(response.status, dict(response.headers), response.read())
        finally:
            connection.close()

    def post(self, name: str, request: Mapping[str, object]) -> Response:
        return self.send("POST", f"{self.page}api/{name}", json.dumps({"draft": {}, **request}))

    def call(self, name: str, **request: object) -> Any:
        response = self.post(name, request)
        assert response.status == 200, f"{name} gave {response.status}: {response.body!r}"
        return json.loads(response.body)

    def fail(self, code: str, name: str, **request: object) -> str:
        return failure(self.post(name, request), code)

    def to_save(self, path: str, text: str) -> dict[str, object]:
        return {"path": path, "text": text, "base": self.call("read", path=path)["version"]}

    def save(self, path: str, text: str) -> Any:
        return self.call("save", files=[self.to_save(path, text)])["files"][0]

    def trace_when(self, is_ready: Callable[[Any], object]) -> Any:
        """The trace's status, once all has been read and it passes the test."""
        def attempt() -> Any:
            trace = self.call("status")["trace"]
            return trace if trace["progress"] == 1 and is_ready(trace) else None
        return eventually(attempt)

    def read_all(self) -> Any:
        return self.trace_when(lambda trace: trace["ended"])

    def whole_effect(self, **request: object) -> Any:
        def attempt() -> Any:
            effect = self.call("effect", **request)
            return None if effect["sampled"] else effect
        return eventually(attempt)

    def fit(self, **request: object) -> Any:
        def attempt() -> Any:
            fit = self.call("fit_status")
            return None if fit["state"] == "running" else fit
        self.call("fit", **request)
        return eventually(attempt)


def failure(response: Response, code: str) -> str:
    """Asserts that it is a failure of that kind, and gives its message."""
    assert response.status >= 400, response
    reply = json.loads(response.body)
    equal(reply["code"], code)
    assert reply["error"][-1] in ".?", reply
    return str(reply["error"])
