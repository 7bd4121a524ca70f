import contextlib
import socket

import pytest

import banditlab
from banditlab.own.faults import AgentError
from banditlab.processes.parent import ending


@pytest.mark.parametrize(
    ("status", "words"),
    [
        (3, "exit status 3"),
        (3221225477, "access violation"),
        (3221225725, "stack overflow"),
        (0xC0000142, "Windows error 0xC0000142"),
    ],
)
def test_an_ending_is_put_into_words(status, words):
    assert ending(status) == words


@pytest.mark.parametrize("choose", ["return 0", "os._exit(3)"])
def test_a_process_that_an_agent_starts_ends_with_it(mine, choose):
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(30)
        helper = (
            f"import socket; line = socket.create_connection({server.getsockname()});"
            "print(flush=True); line.recv(1)"
        )
        start = f"subprocess.Popen([sys.executable, '-c', {helper!r}], stdout=-1).stdout.readline()"
        with contextlib.suppress(AgentError):
            banditlab.run(agents=[mine(choose, top=f"import subprocess; {start}")], runs=1, steps=1)
        line, _ = server.accept()
    with line, contextlib.suppress(ConnectionResetError):  # as Windows ends a connection
        line.settimeout(30)
        assert line.recv(1) == b""
