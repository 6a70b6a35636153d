import asyncio
import json
import os
import signal
import subprocess
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal
from importlib.resources import files
from threading import Event

import pytest

from countersign import Call, Denied, Guard, Refused, Unjudged, session
from support import CASES, PAGES, SECRET, post, stand_in, until

ASKED = Call("refund", {"amount": 500})


def test_the_wheel_is_typed_and_needs_no_framework():
    assert files("countersign").joinpath("py.typed").is_file()
    subprocess.run([sys.executable, "-S", "-c", "import countersign"], check=True)


@pytest.mark.parametrize(("tool", "arguments", "told"), CASES)
def test_calls_and_results_are_judged(correcting, tool, arguments, told):
    try:
        permit = correcting.check(Call(tool, arguments))
        result = PAGES.get(arguments.get("page")) or f"refunded {permit.arguments['amount']}"
        assert correcting.check_result(permit, result) == told
    except Denied as refusal:
        assert told.endswith(str(refusal))


def test_a_decline_has_the_reviewers_note(server):
    guard = Guard(on_ask=lambda it: server.answer(it.id, "decline", note="Ask Kim."))
    with pytest.raises(Denied, match=r"A person declined this.*Ask Kim\."):
        asyncio.run(guard.acheck(ASKED))


def test_an_observed_agent_goes_on_unchanged(server):
    server.request("PATCH", f"/v1/agents/{server.agent}", {"enforce": False})
    for amount in (13, 500, 5000):
        permit = Guard().check(Call("refund", {"amount": amount}))
        assert permit.arguments == {"amount": amount}
    assert Guard().check_result(permit, PAGES["plan"]) == PAGES["plan"]


def test_a_wait_outlasts_a_restart_and_its_patience(server):
    links = []
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(Guard(on_ask=links.append, patience=0).check, ASKED)
        until(lambda: links)
        server.stop()
        server.start()
        server.answer(server.pending(), "accept")
        assert waiting.result().accepted
    assert (len(links), server.statuses()) == (1, ["accepted"])


def test_a_busy_server_is_left_alone_for_as_long_as_it_says(server):
    requests = []

    def busy_once(path, body):
        requests.append((time.monotonic(), body))
        if len(requests) == 1:
            return 429, {"Retry-After": "1"}, b""
        return 200, {}, post(server.url + path, os.environ["COUNTERSIGN_TOKEN"], body)

    with stand_in(busy_once) as url:
        assert Guard(url).check(Call("refund", {"amount": 13})).arguments == {"amount": 12}
    (first, sent), (second, repeated) = requests
    assert second - first >= 1
    assert repeated == sent


def test_cancelling_withdraws(server):
    server.assert_cancelling_withdraws(Guard().acheck(ASKED))


def test_cancelling_before_the_first_answer_withdraws(server):
    cancelled = Event()

    def late(path, body):
        verdict = post(server.url + path, os.environ["COUNTERSIGN_TOKEN"], body)
        cancelled.wait()
        return 200, {}, verdict

    async def cancel(url):
        task = asyncio.create_task(Guard(url).acheck(ASKED))
        await asyncio.to_thread(server.pending)
        task.cancel()
        await asyncio.sleep(0)
        cancelled.set()

    with stand_in(late) as url:
        asyncio.run(cancel(url))
        until(lambda: server.statuses() == ["cancelled"])


def test_ctrl_c_withdraws(server):
    program = """
import signal
from countersign import Call, Guard
signal.signal(signal.SIGINT, signal.default_int_handler)
Guard().check(Call("refund", {"amount": 500}))
"""
    with subprocess.Popen([sys.executable, "-c", program], stderr=subprocess.PIPE) as child:
        assert b"Waiting for approval at http" in child.stderr.readline()
        child.send_signal(signal.SIGINT)
        assert b"KeyboardInterrupt" in child.communicate()[1]
    assert server.statuses() == ["cancelled"]


def test_a_timeout_withdraws(server):
    with pytest.raises(Denied, match="nobody answered in time"):
        Guard().check(ASKED, timeout=0.05)
    assert server.statuses() == ["cancelled"]


def test_concurrent_sessions_stay_apart(server):
    guard = Guard()

    async def redeem_twice(name):
        with session(name):
            await guard.acheck(Call("coupon", {}))
            with pytest.raises(Denied, match="One coupon a session"):
                await guard.acheck(Call("coupon", {}))

    async def together():
        await asyncio.gather(*map(redeem_twice, "abcdefgh"))

    asyncio.run(together())


@pytest.mark.parametrize(
    "response",
    [
        (200, {}, b"<html>Sign in</html>"),
        (200, {}, b'{"decision": "maybe", "cause": "", "reason": ""}'),
        (200, {}, b'{"decision": "ask", "cause": "", "reason": ""}'),
        (200, {}, b"[]"),
        (302, {"Location": "/elsewhere"}, b""),
        (401, {}, json.dumps({"detail": f"no such token: {SECRET}"}).encode()),
        (500, {}, b'{"decision": "allow", "cause": "", "reason": ""}'),
        (503, {"Retry-After": "3600"}, b""),
    ],
)
def test_any_other_answer_refuses_without_the_token(response, caplog):
    paths = []
    caplog.set_level("DEBUG")
    with stand_in(lambda path, _: paths.append(path) or response) as url:
        guard = Guard(url, SECRET)
        with pytest.raises(Refused) as refusal:
            guard.check(ASKED)
    assert len(paths) == 1
    told = [*traceback.format_exception(refusal.value), repr(refusal.value), repr(vars(guard))]
    assert SECRET not in "".join([*told, caplog.text])


def test_a_server_that_is_away_refuses(server):
    server.stop()
    try:
        with pytest.raises(Unjudged, match="cannot be reached"):
            Guard(patience=0.2).check(Call("refund", {"amount": 1}))
    finally:
        server.start()


@pytest.mark.parametrize("amount", [float("nan"), Decimal(5000), "9" * (9 << 20)], ids=type)
def test_what_cannot_be_sent_is_refused(server, amount):
    with pytest.raises(Unjudged, match=r"not JSON|8 MiB"):
        Guard().check(Call("refund", {"amount": amount}))


def test_settings_as_people_save_them(server):
    guard = Guard(f"{server.url}/\r\n", f"\ufeff{os.environ['COUNTERSIGN_TOKEN']}\r\n")
    assert guard.check_result(guard.check(Call("lookup", {})), "a\udc80") == "a\udc80"
    for url, token in [(SECRET, SECRET), (server.url, f"{SECRET}\nx"), (server.url, "")]:
        with pytest.raises(ValueError, match="COUNTERSIGN_") as error:
            Guard(url, token)
        assert SECRET not in str(error.value)
