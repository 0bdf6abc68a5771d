"""The bridge's end of the line to a console: a program's standard streams, or a serial port."""
import contextlib
import os
import signal
import subprocess
import threading
import time
from collections.abc import Callable
from typing import Any, Protocol


class Listener(Protocol):
    def opened(self) -> None: ...
    def received(self, data: bytes) -> None: ...
    def closed(self, reason: str, needs_asking: bool) -> None: ...


class Line(Protocol):
    name: str

    def start(self, listener: Listener) -> None: ...
    def send(self, data: bytes) -> None: ...
    def stop(self) -> None: ...


def in_background(work: Callable[[], None]) -> None:
    threading.Thread(target=work, daemon=True).start()


class ProgramLine:
    """A desktop game or an emulator. One that ends is started again only when the page asks."""

    def __init__(self, command: list[str], name: str) -> None:
        self.command = command
        self.name = name
        self.process: subprocess.Popen[bytes] | None = None
        self.lock = threading.Lock()

    def start(self, listener: Listener) -> None:
        with self.lock:
            if self.process:
                return
            # In a group of its own, so that ending it also ends whatever a wrapper has started.
            process = self.process = subprocess.Popen(
                self.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0, start_new_session=True)
            assert process.stdin
            # A game that has stopped reading loses bytes, as on a wire, and holds up nothing.
            os.set_blocking(process.stdin.fileno(), False)
            listener.opened()
        in_background(lambda: self.relay(process, listener))

    def relay(self, process: subprocess.Popen[bytes], listener: Listener) -> None:
        assert process.stdout
        while data := process.stdout.read(65536):
            listener.received(data)
        self.stop()
        with self.lock:
            self.process = None
            listener.closed(f"The game has ended, with status {process.returncode}", True)

    def send(self, data: bytes) -> None:
        process = self.process
        if process and process.stdin:
            with contextlib.suppress(OSError):
                process.stdin.write(data)

    def stop(self) -> None:
        process = self.process
        if not process:
            return
        for how in signal.SIGTERM, signal.SIGKILL:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, how)
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(2)


class SerialLine:
    """A port, which is opened again whenever it comes back."""

    def __init__(self, device: str, baud: int) -> None:
        import serial

        self.open: Callable[[], Any] = lambda: serial.Serial(device, baud, exclusive=True, write_timeout=2)
        self.name = device
        self.port: Any = None
        self.is_started = False

    def start(self, listener: Listener) -> None:
        if not self.is_started:
            self.is_started = True
            in_background(lambda: self.relay(listener))

    def relay(self, listener: Listener) -> None:
        while True:
            try:
                with self.open() as self.port:
                    listener.opened()
                    while True:
                        listener.received(self.port.read(self.port.in_waiting or 1))
            except OSError as error:
                self.port = None
                listener.closed(f"{self.name} is not there: {error.strerror or error}", False)
                time.sleep(0.3)

    def send(self, data: bytes) -> None:
        port = self.port
        if port:
            with contextlib.suppress(OSError):
                port.write(data)

    def stop(self) -> None:
        pass
