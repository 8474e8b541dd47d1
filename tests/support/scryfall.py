"""Invented card objects in Scryfall's shape, and a server on this machine that acts as its API."""

import gzip
import json
import shutil
import threading
import uuid
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def card_object(name, set_code="aaa", **fields):
    """Its Oracle id follows from its name, and its id from that and its set."""
    card = {
        "object": "card",
        "id": str(uuid.uuid5(uuid.NAMESPACE_OID, f"{name}/{set_code}")),
        "oracle_id": str(uuid.uuid5(uuid.NAMESPACE_OID, name)),
        "name": name,
        "lang": "en",
        "released_at": "2020-01-01",
        "layout": "normal",
        "mana_cost": "{R}",
        "cmc": 1.0,
        "type_line": "Instant",
        "oracle_text": "",
        "colors": ["R"],
        "color_identity": ["R"],
        "legalities": {"standard": "not_legal", "modern": "legal", "vintage": "legal"},
        "set": set_code,
        "collector_number": "1",
        "rarity": "common",
    }
    return {key: value for key, value in (card | fields).items() if value is not None}


def face(name, mana_cost="", type_line="Instant", **fields):
    return {"name": name, "mana_cost": mana_cost, "type_line": type_line, **fields}


def json_lines(cards):
    return "".join(json.dumps(card, ensure_ascii=False) + "\n" for card in cards).encode()


def write_bulk(path, cards):
    path.write_bytes(gzip.compress(json_lines(cards), mtime=0))
    return path


class ScryfallServer(ThreadingHTTPServer):
    """`answers` maps a path to the status and body to send in place of the usual ones."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.requests = []
        self.downloads = 0
        self.answers = {}
        self.sends_etags = True
        self.cut_after = None

    def publish(self, file, day):
        self.file, self.file_path, self.file_etag = file, f"/files/{day}.jsonl.gz", f'"{day}"'
        self.entry = {
            "object": "bulk_data",
            "type": "default_cards",
            "updated_at": f"{day}T21:03:00.228+00:00",
            "jsonl_download_uri": self.url + self.file_path,
            "compressed_size": file.stat().st_size,
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append((self.path, self.headers))
        if self.path in server.answers:
            status, body = server.answers[self.path]
            self._begin(len(body), status=status)
            self.wfile.write(body)
        elif self.path.startswith("/bulk-data/"):
            body = json.dumps(server.entry).encode()
            if self._begin(len(body), f'W/"{hash(body)}"'):
                self.wfile.write(body)
        elif self.path != server.file_path:
            self._begin(0, status=404)
        elif self._begin(server.file.stat().st_size, server.file_etag):
            server.downloads += 1
            with server.file.open("rb") as file:
                if server.cut_after is None:
                    shutil.copyfileobj(file, self.wfile)
                else:
                    self.wfile.write(file.read(server.cut_after))

    def _begin(self, length, etag=None, status=200):
        """Sends the headers, and tells whether the body is wanted."""
        etag = etag if self.server.sends_etags else None
        is_wanted = etag is None or self.headers["If-None-Match"] != etag
        self.send_response(status if is_wanted else 304)
        if is_wanted:
            self.send_header("Content-Length", str(length))
        if etag:
            self.send_header("ETag", etag)
        self.end_headers()
        return is_wanted

    def log_message(self, *_):
        pass
