"""Tries Python's clients from inside a sandbox, and prints what each of them got."""
import json
import socket
import sys
import urllib.request

import httpx
import requests
from websockets.sync.client import connect

ports = json.loads(sys.argv[1])
plain = f"http://api.example:{ports['plain']}/"
secure = f"https://api.example:{ports['secure']}/"
local = f"http://localhost:{ports['plain']}/"


def opened(url):
    return urllib.request.urlopen(url).read().decode()


def stream():
    with httpx.stream("GET", secure + "stream", timeout=None) as response:
        return next(response.iter_text())


def web_socket():
    with connect(secure.replace("https", "wss"), open_timeout=None, close_timeout=0) as connection:
        return connection.recv()


def tcp(port):
    with socket.create_connection(("localhost", port)) as connection:
        connection.sendall(b"GET / HTTP/1.0\r\n\r\n")
        return connection.makefile().read().split("\n\n")[1]


def attempt(trial, *args):
    try:
        return trial(*args)
    except Exception as error:
        return type(error).__name__


clients = {
    "urllib": opened,
    "requests": lambda url: requests.get(url).text,
    "httpx": lambda url: httpx.get(url, timeout=None).text,
}
results = {name: [attempt(get, url) for url in (plain, secure, local)] for name, get in clients.items()}
results["others"] = [attempt(stream), attempt(web_socket), attempt(tcp, ports["plain"])]
results["refused"] = [
    attempt(opened, secure.replace("api.", "other.")),
    attempt(opened, f"http://127.0.0.1:{ports['other']}/"),
    attempt(tcp, ports["other"]),
]
print(json.dumps(results))
