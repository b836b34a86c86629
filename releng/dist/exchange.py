"""Talks to the language server and the debugger of a Windows mgc, with paths and URIs as VS Code spells them there.

The arguments are the folder of test_windows.sh's programs, and the command that starts mgc.
"""

import json
import subprocess
import sys
from collections.abc import Callable
from pathlib import PureWindowsPath
from typing import Any
from urllib.parse import quote

Message = dict[str, Any]
FOLDER = PureWindowsPath(sys.argv[1][0].lower() + sys.argv[1][1:])


class Peer:
    def __init__(self, command: str) -> None:
        self.process = subprocess.Popen([*sys.argv[2:], command], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def send(self, **message: object) -> None:
        assert self.process.stdin
        body = json.dumps(message).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def next_that(self, is_wanted: Callable[[Message], bool]) -> Message:
        assert self.process.stdout
        while True:
            length = int(self.process.stdout.readline().split()[1])
            self.process.stdout.readline()
            message: Message = json.loads(self.process.stdout.read(length))
            if is_wanted(message):
                return message


def edit() -> None:
    server = Peer("lsp")

    def ask(method: str, **params: object) -> Any:
        server.send(jsonrpc="2.0", id=method, method=method, params=params)
        return server.next_that(lambda message: message.get("id") == method)["result"]

    def open_file(name: str, text: str) -> str:
        uri = f"file:///{quote((FOLDER / name).as_posix())}"
        document = {"uri": uri, "languageId": "mg", "version": 1, "text": text}
        server.send(jsonrpc="2.0", method="textDocument/didOpen", params={"textDocument": document})
        return uri

    ask("initialize", capabilities={})
    # Only its unsaved text has `thrice`.
    library = open_file("ops.mg", "def thrice(a: tensor[n]) = 3 * a\r\n")
    uri = open_file("π.mg", 'import "ops.mg"\r\nprint thrice(matrix(table("t.csv")))\r\n')
    published = server.next_that(lambda message: message.get("params", {}).get("uri") == uri)
    [problem] = published["params"]["diagnostics"]
    assert "1x2 does not fit" in problem["message"], problem
    [place] = ask("textDocument/definition", textDocument={"uri": uri}, position={"line": 1, "character": 8})
    assert place["uri"] == library, place
    ask("shutdown")
    server.send(jsonrpc="2.0", method="exit")
    assert server.process.wait() == 0


def debug() -> None:
    adapter = Peer("dap")
    program = str(FOLDER / "π.mg")

    def ask(command: str, **arguments: object) -> Any:
        adapter.send(seq=1, type="request", command=command, arguments=arguments)
        answer = adapter.next_that(lambda message: message.get("command") == command)
        assert answer["success"], answer
        return answer.get("body")

    ask("initialize", adapterID="mg")
    ask("launch", program=program)
    ask("setBreakpoints", source={"path": program}, breakpoints=[{"line": 4}])
    ask("configurationDone")
    stop = adapter.next_that(lambda message: message.get("event") in ("stopped", "terminated"))
    frame = ask("stackTrace", threadId=stop["body"]["threadId"])["stackFrames"][0]
    assert (PureWindowsPath(frame["source"]["path"]), frame["line"]) == (PureWindowsPath(program), 4), frame
    value = ask("evaluate", expression="sum(t)", frameId=frame["id"])
    assert value["result"] == "5", value
    ask("disconnect")
    assert adapter.process.wait() == 0


edit()
debug()
