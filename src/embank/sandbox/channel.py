"""Messages with a length in front, over a pair of pipes."""

import os
from contextlib import suppress
from typing import IO


class Closed(Exception):
    """The other side has gone."""


class TooLarge(Exception):
    """A message is past the limit."""


class Channel:
    def __init__(self, reader: IO[bytes], writer: IO[bytes], max_bytes: int = 2**31) -> None:
        self.reader = reader
        self.writer = writer
        self.max_bytes = max_bytes

    @classmethod
    def from_descriptors(cls, reading: int, writing: int, max_bytes: int = 2**31) -> "Channel":
        return cls(os.fdopen(reading, "rb"), os.fdopen(writing, "wb"), max_bytes)

    @classmethod
    def taking_standard_streams(cls) -> "Channel":
        """Use standard input and output, and point them elsewhere so that printing is harmless."""
        channel = cls.from_descriptors(os.dup(0), os.dup(1))
        silence(0, 1)
        return channel

    def send(self, message: bytes) -> None:
        if len(message) > self.max_bytes:
            raise TooLarge
        try:
            self.writer.write(len(message).to_bytes(4) + message)
            self.writer.flush()
        except OSError as error:
            raise Closed from error

    def receive(self) -> bytes:
        length = int.from_bytes(self._read(4))
        if length > self.max_bytes:
            raise TooLarge
        return self._read(length)

    def close(self) -> None:
        for stream in (self.writer, self.reader):
            with suppress(OSError):
                stream.close()

    def _read(self, count: int) -> bytes:
        data = self.reader.read(count)
        if len(data) < count:
            raise Closed
        return data


def silence(*descriptors: int) -> None:
    nowhere = os.open(os.devnull, os.O_RDWR)
    for descriptor in descriptors:
        os.dup2(nowhere, descriptor)
    if nowhere not in descriptors:
        os.close(nowhere)
