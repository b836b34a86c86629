"""Messages to and from `mgc lsp` or `mgc dap`, whose protocols frame them alike."""

import json
import os
import subprocess
from typing import Any

from processes import MGC

Message = dict[str, Any]


class Connection:
    def __init__(self, command: str, cache: str | None = None) -> None:
        environment = os.environ | ({"MGC_CACHE": cache} if cache else {})
        self.process = subprocess.Popen([MGC, command], stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)
        self.serial = 0

    def send(self, message: Message) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Message:
        assert self.process.stdout
        length = int(self.process.stdout.readline().split(b":")[1])
        self.process.stdout.readline()
        message: Message = json.loads(self.process.stdout.read(length))
        assert "error" not in message, message
        assert message.get("success", True), message
        return message

    def close(self) -> None:
        self.process.communicate()
