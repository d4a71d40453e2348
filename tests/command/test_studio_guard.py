"""deem studio: starting it, and whom and what its server refuses."""
import json
import os
import re
import socket
from pathlib import Path
from urllib.parse import urlsplit

import tap
from harness import HUNTER, Folder, contains, equal
from studio_client import Studio, eventually, failure

MEBIBYTE = 1 << 20


def test_it_prints_its_address_and_serves_a_page_that_needs_nothing_else():
    with Folder() as folder, Studio(folder) as studio:
        assert re.fullmatch(r"http://127\.0\.0\.1:\d+/[0-9a-f]{32}/", studio.address)
        page = studio.send("GET", studio.page)
        contains(page.headers["Content-Security-Policy"], "default-src 'none'",
                 "script-src 'self';", "frame-ancestors 'none'")
        equal(page.headers["Referrer-Policy"], "no-referrer")
        links = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', page.body.decode())
        equal(sorted(links), ["studio.css", "studio.js"])
        for link, kind in zip(sorted(links), ["text/css", "text/javascript"]):
            file = studio.send("GET", studio.page + link)
            assert file.status == 200 and len(file.body) > 1000
            contains(file.headers["Content-Type"], kind)
        equal(studio.send("GET", studio.page[:-1]).headers["Location"], studio.page)


def test_it_listens_on_loopback_alone():
    with Folder() as folder, Studio(folder) as studio:
        sockets = Path("/proc/net/tcp")
        if not sockets.exists():
            raise tap.Skip("this system does not list its sockets there")
        rows = [line.split() for line in sockets.read_text().splitlines()]
        own = [row[1] for row in rows if row[1].endswith(f":{studio.port:04X}") and row[3] == "0A"]
        equal(own, [f"{socket.htonl(0x7F000001):08X}:{studio.port:04X}"])


def test_a_request_without_this_runs_token_is_refused():
    with Folder() as folder, Studio(folder) as studio, Studio(folder) as other:
        token = studio.page.strip("/")
        near_miss = token[:-1] + ("0" if token[-1] != "0" else "1")
        for page in ["/", other.page, f"/{near_miss}/", f"/{token[:-1]}/", f"/x/{token}/"]:
            for method, path in [("GET", ""), ("GET", "studio.js"), ("POST", "api/open")]:
                response = studio.send(method, page + path, "{}" if method == "POST" else None)
                contains(failure(response, "refused"), "token")
                assert token.encode() not in response.body


def test_a_foreign_host_or_origin_is_refused():
    with Folder() as folder, Studio(folder) as studio:
        save = json.dumps({"files": [studio.to_save("model.json", "{}")]})
        own = f"127.0.0.1:{studio.port}"
        hosts = [f"example.test:{studio.port}", "127.0.0.1", f"{own}0", f"{own}.example.test",
                 f"localhost.example.test:{studio.port}", ""]
        origins = ["http://example.test", "null", f"https://{own}", f"http://{own}0",
                   "http://127.0.0.1", ""]
        for headers in [{"Host": host} for host in hosts] + [{"Origin": each} for each in origins]:
            failure(studio.send("POST", studio.page + "api/save", save, **headers), "refused")
            failure(studio.send("GET", studio.page, **headers), "refused")
        equal(json.loads(folder.read("model.json")), HUNTER)
        for host in [own, f"localhost:{studio.port}"]:
            equal(studio.send("GET", studio.page, Host=host, Origin=f"http://{host}").status, 200)


def test_no_file_is_served_and_a_call_must_be_posted():
    with Folder() as folder, Studio(folder) as studio:
        for method, path in [("GET", "model.json"), ("GET", "api/open"), ("PUT", "model.json"),
                             ("DELETE", "model.json"), ("OPTIONS", "api/save")]:
            failure(studio.send(method, studio.page + path), "not_found")
        for path in ["/model.json", studio.page + "../model.json"]:
            failure(studio.send("GET", path), "refused")
        contains(studio.fail("not_found", "launch"), '"launch"')


def test_a_path_outside_the_models_files_is_refused():
    with Folder() as folder:
        inner = folder.path / "ai"
        (inner / "deep").mkdir(parents=True)
        outside = folder.write("outside.json", {"steps": []})
        folder.write("ai/model.json", HUNTER)
        folder.write("ai/notes.txt", '"steps"')
        folder.write("ai/settings.json", {"volume": 1})
        (inner / "link.json").symlink_to(folder.path / outside)
        (inner / "scenarios").symlink_to(folder.path)
        before = sorted(folder.path.glob("**/*"))
        with Studio(folder, "ai/model.json") as studio:
            for path in ["../outside.json", str(folder.path / outside), "deep/../../outside.json",
                         "..\\outside.json", "link.json", "scenarios/outside.json",
                         "scenarios/new.json", "notes.txt", "new.txt", "settings.json",
                         "deep/new.json", ".hidden.json", "", "."]:
                contains(studio.fail("refused", "read", path=path), f'"{path}"')
                studio.fail("refused", "save", files=[{"path": path, "text": "x", "base": None}])
                studio.fail("refused", "fit", scenarios=[path])
            equal(studio.call("scenarios")["scenarios"], [])
        equal(sorted(folder.path.glob("**/*")), before)
        equal(json.loads(folder.read(outside)), {"steps": []})


def test_an_include_reaches_outside_the_folder_only_if_it_did_at_the_start():
    with Folder() as folder:
        (folder.path / "ai").mkdir()
        folder.write("ai/model.json", {"include": ["../model.json"]})
        folder.write("other.json", {})
        (folder.path / "ai" / "link.json").symlink_to(folder.path / "other.json")
        with Studio(folder, "ai/model.json") as studio:
            studio.save("../model.json", "{ }")
            equal(folder.read("model.json"), "{ }")
            for path in ["../other.json", str(folder.path / "other.json"), "link.json", "run.sh"]:
                text = json.dumps({"include": [path]})
                loaded = studio.call("load", draft={"model.json": text})
                contains(loaded["faults"][0]["message"], path, "inside the model's folder")
                equal(loaded["files"], ["model.json"])
                studio.save("model.json", text)
                equal([file["path"] for file in studio.call("open")["files"]], ["model.json"])
                studio.fail("refused", "read", path=path)


def test_an_oversized_request_is_refused_whether_or_not_it_says_its_size():
    with Folder() as folder, Studio(folder) as studio:
        call = studio.page + "api/keep"
        promised = studio.send("POST", call, **{"Content-Length": str(1 << 40)})
        contains(failure(promised, "too_large"), "64 MiB")
        failure(studio.send("POST", call, b" " * (64 * MEBIBYTE + 1)), "too_large")
        failure(studio.send("POST", call, (b" " * MEBIBYTE for _ in range(65))), "too_large")
        equal(studio.call("open")["work"], None)


def test_a_malformed_request_is_refused_with_its_cause():
    with Folder() as folder, Studio(folder, "model.json", folder.record([{}])) as studio:
        for body in ["", "[]", "{", '{"a": 1, "a": 2}', "[" * 5000, b'{"a": "\xff"}']:
            failure(studio.send("POST", studio.page + "api/open", body), "bad_request")
        for name, request, key in [
                ("read", {}, "path"), ("read", {"path": 1}, "path"), ("keep", {"work": 1}, "work"),
                ("save", {"files": [1]}, "text"), ("curves", {"curves": {}}, "curves"),
                ("load", {"draft": {"model.json": 1}}, "model.json"), ("play", {}, "scenario"),
                ("effect", {"since": -1}, "since"), ("effect", {"only": {}}, "profile"),
                ("decision", {"at": 0.5}, "at"), ("decision", {"at": {"tick": 1}}, "agent"),
                ("moment", {}, "agent"), ("histogram", {}, "input"), ("fit", {"only": [1]}, "only"),
                ("mark", {"tick": 1, "agent": "Ada"}, "agent"), ("marks", {"draft": []}, "draft")]:
            contains(studio.fail("bad_request", name, **request), key)


def test_a_page_that_leaves_in_the_middle_of_a_call_does_no_harm():
    with Folder() as folder, Studio(folder) as studio:
        save = json.dumps({"files": [studio.to_save("model.json", "{}")]})
        host = f"HTTP/1.1\r\nHost: 127.0.0.1:{studio.port}\r\n"
        for request in [f"GET {studio.page}studio.js {host}\r\n",
                        f"POST {studio.page}api/save {host}Content-Length: 9999\r\n\r\n{save}"]:
            with socket.create_connection(("127.0.0.1", studio.port)) as connection:
                connection.sendall(request.encode())
                connection.shutdown(socket.SHUT_WR)
                assert connection.recv(1)
        equal(json.loads(studio.call("read", path="model.json")["text"]), HUNTER)


def test_a_port_in_use_is_named_and_can_be_taken_once_it_is_free():
    with Folder() as folder:
        with Studio(folder) as first:
            port = str(first.port)
            first.call("open")
            output = folder.deem("studio", "model.json", "--no-open", "--port", port, status=1)
        equal(output.out, "")
        contains(output.err, f"port {port} is in use", "--port")
        with Studio(folder, "model.json", "--port", port) as second:
            equal(second.port, first.port)


def test_what_cannot_be_served_is_refused_at_the_start():
    with Folder() as folder, Studio(folder):
        for words, status, message in [(["model.json", "--port", "65536"], 2, "up to 65535"),
                                       (["model.json", "--port", "http"], 2, "whole number"),
                                       (["model.json", "-"], 1, "is not a file"),
                                       (["model.json", "."], 1, "is not a file"),
                                       (["."], 1, "is not a file"),
                                       (["nowhere/model.json"], 1, "folder nowhere/")]:
            contains(folder.deem("studio", *words, "--no-open", status=status).err, message)


def test_the_browser_is_given_an_address_that_works_once_and_lacks_the_token():
    with Folder() as folder:
        browser = folder.path / folder.write("browser", '#!/bin/sh\necho "$1" >part; mv part url\n')
        os.chmod(browser, 0o755)
        with Studio(folder, opens=True, variables={"BROWSER": str(browser)}) as studio:
            eventually((folder.path / "url").exists)
            given = urlsplit(folder.read("url").strip())
            assert given.port == studio.port and studio.page.strip("/") not in given.path
            equal(studio.send("GET", given.path).headers["Location"], studio.page)
            failure(studio.send("GET", given.path), "refused")
        with Studio(folder, opens=True, variables={"BROWSER": f"{browser}-missing"}) as studio:
            studio.call("open")
        contains(studio.messages, "cannot start a browser")


tap.main(globals())
