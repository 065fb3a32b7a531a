"""Just enough of the class file format to find `main` and to redirect calls.

The format is chapter 4 of the Java Virtual Machine Specification.
"""

from __future__ import annotations

from collections.abc import Iterator
from struct import pack, unpack_from

UTF8, CLASS, METHOD, INTERFACE_METHOD, NAME_AND_TYPE, HANDLE = 1, 7, 10, 11, 12, 15
_PUBLIC_STATIC = 0x9

_CONSTANT_SIZES = {5: 8, 6: 8, 7: 2, 8: 2, 15: 3, 16: 2, 19: 2, 20: 2}  # the others have 4
_TABLE_SWITCH, _LOOKUP_SWITCH, _WIDE, _INCREMENT = 170, 171, 196, 132
_OPERAND_SIZES = {
    **dict.fromkeys([16, 18, *range(21, 26), *range(54, 59), 169, 188], 1),
    **dict.fromkeys([17, 19, 20, 132, *range(153, 169), *range(178, 185)], 2),
    **dict.fromkeys([187, 189, 192, 193, 198, 199], 2),
    197: 3,
    **dict.fromkeys([185, 186, 200, 201], 4),
}


class ClassFile:
    """`pool` holds each constant with its tag; `body` is all that follows the pool."""

    def __init__(self, data: bytes) -> None:
        self._header = data[:8]
        self.pool = [b""]
        at = 10
        while len(self.pool) < number(data, 8):
            tag = data[at]
            size = 2 + number(data, at + 1) if tag == UTF8 else _CONSTANT_SIZES.get(tag, 4)
            self.pool.append(data[at : at + 1 + size])
            if size == 8 and tag != UTF8:  # a long or a double takes two places
                self.pool.append(b"")
            at += 1 + size
        self.body = bytearray(data[at:])

    def __bytes__(self) -> bytes:
        return self._header + pack(">H", len(self.pool)) + b"".join(self.pool) + self.body

    @property
    def name(self) -> bytes:
        return self.class_name(number(self.body, 2))

    @property
    def parent(self) -> bytes:
        return self.class_name(number(self.body, 4))

    @property
    def methods(self) -> list[tuple[bytes, bytes]]:
        """The name and the descriptor of each."""
        return [(name, descriptor) for name, descriptor, _, _ in self._methods()]

    @property
    def has_classic_main(self) -> bool:
        """One that any Java can start."""
        return any(
            (name, descriptor, access & _PUBLIC_STATIC)
            == (b"main", b"([Ljava/lang/String;)V", _PUBLIC_STATIC)
            for name, descriptor, access, _ in self._methods()
        )

    def having(self, tag: int) -> list[int]:
        return [index for index, constant in enumerate(self.pool) if constant[:1] == bytes([tag])]

    def text(self, index: int) -> bytes:
        return self.pool[index][3:]

    def class_name(self, index: int) -> bytes:
        return self.text(number(self.pool[index], 1))

    def method(self, index: int) -> tuple[bytes, bytes, bytes]:
        """The class, the name and the descriptor of a method that the code refers to."""
        owner, signature = unpack_from(">2H", self.pool[index], 1)
        name, descriptor = unpack_from(">2H", self.pool[signature], 1)
        return self.class_name(owner), self.text(name), self.text(descriptor)

    def add_class(self, name: bytes) -> int:
        return self._add(pack(">BH", CLASS, self._add(utf8(name))))

    def set_method(self, index: int, owner: bytes, name: bytes, descriptor: bytes) -> None:
        parts = self._add(utf8(name)), self._add(utf8(descriptor))
        signature = self._add(pack(">B2H", NAME_AND_TYPE, *parts))
        self.pool[index] = pack(">B2H", METHOD, self.add_class(owner), signature)

    def instructions(self) -> Iterator[int]:
        """Where each instruction of each method starts in `body`."""
        for *_, code in self._methods():
            at = code.start
            while at < code.stop:
                yield at
                at = self._after(at, code.start)

    def _add(self, constant: bytes) -> int:
        self.pool.append(constant)
        return len(self.pool) - 1

    def _after(self, at: int, start: int) -> int:
        opcode = self.body[at]
        if opcode == _WIDE:
            return at + (6 if self.body[at + 1] == _INCREMENT else 4)
        if opcode not in (_TABLE_SWITCH, _LOOKUP_SWITCH):
            return at + 1 + _OPERAND_SIZES.get(opcode, 0)
        table = at + 4 - (at - start) % 4
        first, second = (int(value) for value in unpack_from(">2i", self.body, table + 4))
        return table + (12 + 4 * (second - first + 1) if opcode == _TABLE_SWITCH else 8 + 8 * first)

    def _methods(self) -> Iterator[tuple[bytes, bytes, int, range]]:
        at = 8 + 2 * number(self.body, 6)  # past the interfaces
        for are_methods in (False, True):  # the fields come first, in the same shape
            members, at = number(self.body, at), at + 2
            for _ in range(members):
                access, name, descriptor, attributes = unpack_from(">4H", self.body, at)
                at, code = at + 8, range(0)
                for _ in range(attributes):
                    kind, size = unpack_from(">HI", self.body, at)
                    if self.text(kind) == b"Code":
                        code = range(at + 14, at + 14 + unpack_from(">I", self.body, at + 10)[0])
                    at += 6 + size
                if are_methods:
                    yield self.text(name), self.text(descriptor), access, code


def number(data: bytes | bytearray, at: int) -> int:
    return data[at] << 8 | data[at + 1]


def utf8(text: bytes) -> bytes:
    return pack(">BH", UTF8, len(text)) + text
