import { FLOOD_LINES, FREEZE_MS } from './work.js';

/** The two tools as inline Python. Plain functions carry no hints, so neither is retried. */
export const PYTHON_SOURCE = `
import asyncio
import os
import signal
import sys
import time

from mcp.server.mcpserver import Context


async def read(token: int, steps: int, delayMs: int, mode: str, mark: str, journal: str, ctx: Context) -> str:
    if token % 7 == 0:
        print(f"Serving {mark}", file=sys.stderr)
    if mode == "flood":
        sys.stderr.write("noise\\n" * ${FLOOD_LINES})
    if mode == "kill":
        os.kill(os.getpid(), signal.SIGKILL)
    if mode == "freeze":
        time.sleep(${FREEZE_MS / 1000})
    for step in range(1, steps + 1):
        await ctx.report_progress(step, None, f"token {token}")
    await asyncio.sleep(3600 if mode == "stall" else delayMs / 1000)
    if mode == "fail":
        raise RuntimeError(f"token {token}")
    return f"token {token}"


async def write(token: int, steps: int, delayMs: int, mode: str, mark: str, journal: str, ctx: Context) -> str:
    with open(journal, "a") as file:
        file.write(f"{token}\\n")
    return await read(token, steps, delayMs, mode, mark, journal, ctx)
`;
