"""A Toolyard plugin in Python: one JSON-RPC message a line, on standard input and output."""

from __future__ import annotations

import json
import statistics
import sys
import time
from typing import Any

Json = dict[str, Any]


def describe(arguments: Json) -> Json:
    """Answers one call. The host has validated the arguments and filled in their defaults."""
    numbers: list[float] = arguments["numbers"]
    if len(numbers) < 2:
        message = "Give at least two numbers."
        return {"error": {"code": 1001, "message": message, "data": {"name": "TOO_FEW_NUMBERS"}}}
    print(f"Describing {len(numbers)} numbers")  # Becomes a log event.
    deviation = statistics.stdev if arguments["spread"] == "sample" else statistics.pstdev
    return {
        "result": {
            "count": len(numbers),
            "mean": statistics.fmean(numbers),
            "median": statistics.median(numbers),
            "deviation": deviation(numbers),
        }
    }


def main() -> None:
    for line in sys.stdin.buffer:
        request: Json = json.loads(line)
        if "id" not in request:
            continue  # A notification, such as `cancel`.
        started = time.process_time()
        is_call = request["method"] == "call"
        answer = describe(request["params"]["arguments"]) if is_call else {"result": None}
        answer["usage"] = {"cpuMs": (time.process_time() - started) * 1000}  # Optional.
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], **answer}), flush=True)


if __name__ == "__main__":
    main()
