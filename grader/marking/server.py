"""The marking page's server. It listens on loopback, and answers only its own pages.

The token is the first step of every address. There is no cookie, which a browser would also send
to other programs on this machine.
"""

from __future__ import annotations

import hmac
import logging
import secrets
import socket
import subprocess
import sys
import threading
from collections import Counter
from datetime import datetime
from pathlib import Path
from urllib.parse import quote, urlsplit

import msgspec
from flask import Flask, Response, abort, request, send_from_directory
from werkzeug.exceptions import HTTPException
from werkzeug.serving import BaseWSGIServer, make_server

from grader.classroom.mark_files import CLASS
from grader.classroom.marks import ItemPoints, Signed
from grader.errors import GraderError, UsageError
from grader.limits import KB
from grader.marking.actions import Action, marks_for
from grader.marking.desk import desk, in_words
from grader.marking.folder import Folder, Paper, Pile
from grader.report.pages import TEMPLATES, environment

LOOPBACK = "127.0.0.1"

_OWN = Path(__file__).with_name("templates")
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'; base-uri 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class _Points(msgspec.Struct):
    item: str
    points: Signed


def listen(folder: Folder, marker: str, port: int) -> tuple[BaseWSGIServer, str]:
    """The server, which is yet to be run, and the address of its first page."""
    token = secrets.token_urlsafe(24)
    logging.getLogger("werkzeug").setLevel(logging.CRITICAL)  # each line would show the token
    try:
        with socket.create_server((LOOPBACK, port)) as bound:
            port, app = bound.getsockname()[1], make_app(folder, marker, token)
            server = make_server(LOOPBACK, port, app, threaded=True, fd=bound.fileno())
    except OSError as error:
        raise UsageError(f"cannot listen on port {port}: {error.strerror}") from error
    return server, f"http://{LOOPBACK}:{port}/{token}/"


def make_app(folder: Folder, marker: str, token: str) -> Flask:
    app = Flask(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = 256 * KB
    _guard(app, token)
    root, one_at_a_time = f"/{token}/", threading.Lock()  # the parser is not for sharing

    def page(name: str, pile: Pile, **values: object) -> bytes:
        template = environment(_OWN).get_template(f"{name}.html")
        return template.render(
            values,
            root=root,
            pile=pile,
            marker=marker,
            address=lambda paper: f"{root}student/{quote(paper.case.work_key)}",
            in_words=lambda mark: in_words(mark, pile),
            local_time=_local_time,
        ).encode(errors="replace")

    @app.get(root)
    def class_page(said: str = "") -> bytes:
        pile = folder.pile()
        uses = Counter(item for own in pile.markings.values() for item in own.items)
        disputes = pile.markings[CLASS].conflicts
        return page("pile", pile, folder=folder, uses=uses, disputes=disputes, said=said)

    @app.post(f"{root}points")
    def set_points() -> bytes:
        wanted = msgspec.json.decode(request.get_data(), type=_Points)
        if (item := folder.pile().scheme.rubric.items.get(wanted.item)) is None:
            raise UsageError(f"The rubric no longer has `{wanted.item}`. Reload the page.")
        mark = ItemPoints(wanted.item, wanted.points, item.points)
        folder.marks.record(CLASS, marker, "", lambda _: [mark])
        return class_page()

    @app.post(f"{root}update")
    def update() -> bytes:
        command = [sys.executable, "-m", "grader", "batch", f"--out={folder.store.root.absolute()}"]
        # Python imports from its working folder, where the marker may have students' files.
        done = subprocess.run(command, cwd="/", stdin=subprocess.DEVNULL, capture_output=True)
        return class_page((done.stdout + done.stderr).decode(errors="replace"))

    @app.route(f"{root}student/<key>", methods=["GET", "POST"])
    def student_page(key: str) -> bytes:
        with one_at_a_time:
            pile = folder.pile()
            paper, texts = _paper(pile, key), folder.store.texts(key)
            if request.method == "POST":
                action = msgspec.json.decode(request.get_data(), type=Action)
                folder.marks.record(
                    key,
                    marker,
                    paper.case.work,
                    lambda now: marks_for(action, now, paper, pile, texts),
                )
                pile = folder.pile()
            return page("student", pile, **desk(_paper(pile, key), pile, texts))

    @app.get(f"{root}<name>.<any(css, js):kind>")
    def asset(name: str, kind: str) -> Response:
        return send_from_directory(_OWN if name == "mark" else TEMPLATES, f"{name}.{kind}")

    return app


def _guard(app: Flask, token: str) -> None:
    @app.before_request
    def refuse_strangers() -> None:
        """The host's name is checked too, since another site can point its own name at loopback."""
        own = f"http://{request.host}"
        local = urlsplit(own).hostname in (LOOPBACK, "localhost")
        site = request.headers.get("Sec-Fetch-Site", "none")
        if (
            not local
            or request.headers.get("Origin", own) != own
            or site not in ("none", "same-origin")
        ):
            abort(
                403,
                "Only the marking page itself may ask this. Paste its address into the browser.",
            )
        if not hmac.compare_digest(request.path.split("/")[1].encode(), token.encode()):
            abort(403, "Open the address that `grader mark` printed. It changes at each start.")
        if request.method == "POST" and not request.is_json:
            abort(415, "This takes JSON.")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    @app.errorhandler(GraderError)
    @app.errorhandler(msgspec.DecodeError)
    def explain(error: Exception) -> Response:
        if isinstance(error, HTTPException):
            return Response(error.description, error.code, mimetype="text/plain")
        status = 400 if isinstance(error, UsageError | msgspec.DecodeError) else 500
        return Response(str(error).encode(errors="replace"), status, mimetype="text/plain")


def _paper(pile: Pile, key: str) -> Paper:
    found = (paper for paper in pile.papers if paper.case.work_key == key)
    return next(found, None) or abort(404, "This student is not in your share.")


def _local_time(written: str) -> str:
    try:
        return datetime.fromisoformat(written).astimezone().strftime("%d %b, %H:%M")
    except ValueError:
        return written
