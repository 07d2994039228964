"""The tools of the contract suite, with no library, so that each of its many starts is quick."""

import json
import os
import sys
from typing import Any

Json = dict[str, Any]

with open(os.environ["PID_FILE"], "a") as pids:
    print(os.getpid(), file=pids)

names = ["echo", "add", "fail", "count", "wait", "cancelled", "grow", "crash"]
cancellations = 0


def send(**message: Any) -> None:
    sys.stdout.buffer.write(json.dumps({"jsonrpc": "2.0", **message}).encode() + b"\n")
    sys.stdout.buffer.flush()


def text(value: str, **more: Any) -> Json:
    return {"content": [{"type": "text", "text": value}], **more}


def call(name: str, arguments: Json, token: Any) -> Json | None:
    def report(**progress: Any) -> None:
        send(method="notifications/progress", params={"progressToken": token, **progress})

    match name:
        case "add":
            return text("added", structuredContent={"sum": arguments["a"] + arguments["b"]})
        case "fail":
            return text("failed on purpose", isError=True)
        case "count":
            for step in range(1, arguments["to"] + 1):
                report(progress=step, total=arguments["to"], message=arguments["label"])
            return text(arguments["label"])
        case "wait":
            return report(progress=0)
        case "cancelled":
            return text(str(cancellations))
        case "grow":
            names.append("extra")
            send(method="notifications/tools/list_changed")
            return text("grown")
        case "crash":
            os._exit(1)
    return text(arguments.get("text", name))


for line in sys.stdin.buffer:
    request = json.loads(line)
    params = request.get("params", {})
    result: Json | None = None
    match request["method"]:
        case "initialize":
            result = {"protocolVersion": params["protocolVersion"], "capabilities": {"tools": {}}}
        case "tools/list":
            schema = {"type": "object", "properties": {"text": {"type": "string"}}}
            about = {"description": "Gives the text back.", "inputSchema": schema}
            result = {"tools": [{"name": name, **about} for name in names]}
        case "tools/call":
            result = call(params["name"], params["arguments"], params["_meta"]["progressToken"])
        case "notifications/cancelled":
            cancellations += 1
    if result is not None:
        send(id=request["id"], result=result)
