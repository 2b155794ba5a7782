import asyncio

import httpx
import pytest
from asgiref.sync import async_to_sync

from gwap import bridge
from gwap.bridge import Bridge

LIMIT = 2**20


def echo(environ, start_response):
    start_response("200 OK", [("X-Forwarded", environ.get("HTTP_X_FORWARDED_FOR", ""))])
    body = environ["wsgi.input"].read(int(environ["CONTENT_LENGTH"]))
    yield from (body[start : start + 1000] for start in range(0, len(body), 1000))


def client_of(wsgi):
    transport = httpx.ASGITransport(Bridge(wsgi, threads=1, most_bytes=lambda path: LIMIT))
    return httpx.AsyncClient(transport=transport, base_url="http://localhost")


@async_to_sync
async def post(**options):
    return await client_of(echo).post("/", **options)


async def in_pieces(count):
    for number in range(count):
        yield bytes([number % 256]) * 4096


@pytest.mark.parametrize("in_memory", [5000, 2 * LIMIT])
def test_body_of_unstated_length_goes_in_and_comes_out_whole(monkeypatch, in_memory):
    monkeypatch.setattr(bridge, "IN_MEMORY_BYTES", in_memory)
    assert post(content=in_pieces(50)).content == b"".join(bytes([n]) * 4096 for n in range(50))


def test_body_said_to_be_past_the_limit_is_refused_unread():
    body = in_pieces(1)
    response = post(content=body, headers={"Content-Length": str(LIMIT + 1)})
    assert (response.status_code, response.text) == (413, "The request is over the limit of 1 MB.")
    assert body.ag_frame is not None


def test_endless_body_is_refused_at_the_limit():
    assert post(content=in_pieces(10**12)).status_code == 413


def test_uploads_share_one_budget_and_give_it_back(monkeypatch):
    monkeypatch.setattr(bridge, "MOST_BYTES_ARRIVING", 10 * 4096)

    async def statuses():
        client = client_of(echo)
        return [(await client.post("/", content=in_pieces(n))).status_code for n in (11, 10, 10)]

    assert async_to_sync(statuses)() == [503, 200, 200]


def test_header_spelt_with_underscores_is_dropped():
    assert post(headers={"X_Forwarded_For": "203.0.113.9"}).headers["X-Forwarded"] == ""


def test_stalled_upload_holds_no_thread():
    async def stalled():
        yield b"a"
        await asyncio.sleep(60)

    async def post_behind_it():
        client = client_of(echo)
        upload = asyncio.create_task(client.post("/", content=stalled()))
        await asyncio.sleep(0.05)
        response = await asyncio.wait_for(client.post("/", content=b"b"), 10)
        upload.cancel()
        return response

    assert async_to_sync(post_behind_it)().content == b"b"
