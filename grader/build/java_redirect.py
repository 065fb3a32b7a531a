"""Points a compiled program's randomness, clock, sleep and clear at the stubs in stubs/java.

The source is compiled as it is, against the real library, and only the references in its classes
change. Patching the library instead would switch off the class archive that starts a JVM quickly.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from struct import pack, pack_into

from grader.build.java_classes import (
    CLASS,
    HANDLE,
    INTERFACE_METHOD,
    METHOD,
    UTF8,
    ClassFile,
    number,
    utf8,
)

_CALLS = b"world/Calls"
_VIRTUAL, _SUPER, _STATIC, _NEW = 182, 183, 184, 187
_VIRTUAL_HANDLE, _STATIC_HANDLE = 5, 6

# The stub is a subclass, made wherever the program makes or extends the class.
_EXTENDED = {
    b"java/util/Random": b"world/Random",
    b"java/util/Date": b"world/Date",
    b"java/util/Timer": b"world/Timer",
}
# The stub takes the class's place everywhere.
_REPLACED = {
    b"java/util/concurrent/ThreadLocalRandom": b"world/ThreadLocalRandom",
    b"java/util/SplittableRandom": b"world/SplittableRandom",
    b"java/security/SecureRandom": b"world/SecureRandom",
}
# A method with its parameters, and the method of `Calls` that stands for it.
_STATIC_CALLS = {
    b"java/lang/Math.random()": b"random",
    b"java/lang/StrictMath.random()": b"random",
    b"java/util/Collections.shuffle(Ljava/util/List;)": b"shuffle",
    b"java/lang/System.currentTimeMillis()": b"currentTimeMillis",
    b"java/lang/System.nanoTime()": b"nanoTime",
    b"java/time/Instant.now()": b"instant",
    b"java/time/ZonedDateTime.now()": b"zonedDateTime",
    b"java/time/LocalDateTime.now()": b"localDateTime",
    b"java/time/LocalDate.now()": b"localDate",
    b"java/time/LocalTime.now()": b"localTime",
    b"java/util/Calendar.getInstance()": b"calendar",
    b"java/lang/Thread.sleep(J)": b"sleep",
    b"java/lang/Thread.sleep(JI)": b"sleep",
    b"java/lang/Thread.sleep(Ljava/time/Duration;)": b"sleep",
    b"java/util/random/RandomGenerator.getDefault()": b"generator",
    b"java/util/random/RandomGenerator.of(Ljava/lang/String;)": b"generator",
}
_VIRTUAL_CALLS = {
    b"java/util/concurrent/TimeUnit.sleep(J)": b"sleep",
    b"java/lang/Thread.start()": b"start",
    b"java/io/InputStream.available()": b"available",
    b"java/io/BufferedReader.ready()": b"ready",
    b"java/lang/ProcessBuilder.start()": b"start",
    b"java/lang/Runtime.exec(Ljava/lang/String;)": b"exec",
    b"java/lang/Runtime.exec([Ljava/lang/String;)": b"exec",
    b"java/util/random/RandomGeneratorFactory.create()": b"generatorFrom",
    b"java/util/random/RandomGeneratorFactory.create(J)": b"generatorFrom",
}
# The stubs compile on Java 11, which lacks these types.
_STAND_INS = {
    b"Ljava/util/random/RandomGenerator;": b"Lworld/Random;",
    b"Ljava/util/random/RandomGeneratorFactory;": b"Ljava/lang/Object;",
}


def redirect(classes: list[ClassFile], drivers: Collection[bytes] = ()) -> None:
    """Change all of a program's classes, in place. `drivers` names those of an instructor's."""
    own = {file.name: file for file in classes}
    # The library's ciphers take the real SecureRandom and no other.
    ciphers = any(b"javax/crypto/" in constant for file in classes for constant in file.pool)
    replaced = {old: new for old, new in _REPLACED.items() if not (ciphers and b"Secure" in old)}
    for file in classes:
        _replace_classes(file, replaced)
        _change_instructions(file, _redirect_methods(file, own))
        if file.name.partition(b"$")[0] in drivers:
            for index in file.having(METHOD):
                if file.method(index) == (b"java/lang/System", b"exit", b"(I)V"):
                    file.set_method(index, b"world/Launch", b"exit", b"(I)V")


def _replace_classes(file: ClassFile, replaced: Mapping[bytes, bytes]) -> None:
    for index in file.having(UTF8):
        text = file.text(index)
        for old, new in replaced.items():
            text = new if text == old else text.replace(b"L%b;" % old, b"L%b;" % new)
        file.pool[index] = utf8(text)


def _redirect_methods(file: ClassFile, own: Mapping[bytes, ClassFile]) -> set[int]:
    """Returns the references that were to virtual methods, and are now to static ones."""
    now_static = set()
    for index in (*file.having(METHOD), *file.having(INTERFACE_METHOD)):
        owner, name, descriptor = file.method(index)
        if name == b"<init>":
            if owner in _EXTENDED:
                file.set_method(index, _EXTENDED[owner], name, descriptor)
            continue
        while owner in own and (name, descriptor) not in own[owner].methods:
            owner = own[owner].parent  # a subclass of Thread calls plain `sleep`
        call = b"%b.%b%b)" % (owner, name, descriptor.partition(b")")[0])
        if call in _STATIC_CALLS:
            file.set_method(index, _CALLS, _STATIC_CALLS[call], _for_stubs(descriptor))
        elif call in _VIRTUAL_CALLS and not _called_through_super(file, index):
            static = _for_stubs(b"(L%b;" % owner + descriptor[1:])
            file.set_method(index, _CALLS, _VIRTUAL_CALLS[call], static)
            now_static.add(index)
    return now_static


def _called_through_super(file: ClassFile, method: int) -> bool:
    """The stub would call the overriding method again."""
    body = file.body
    return any(body[at] == _SUPER and number(body, at + 1) == method for at in file.instructions())


def _for_stubs(descriptor: bytes) -> bytes:
    for old, new in _STAND_INS.items():
        descriptor = descriptor.replace(old, new)
    return descriptor


def _change_instructions(file: ClassFile, now_static: set[int]) -> None:
    subclasses = {
        index: file.add_class(_EXTENDED[file.class_name(index)])
        for index in file.having(CLASS)
        if file.class_name(index) in _EXTENDED
    }
    body = file.body
    pack_into(">H", body, 4, subclasses.get(number(body, 4), number(body, 4)))  # its parent
    for at in file.instructions():
        if body[at] == _NEW and number(body, at + 1) in subclasses:
            pack_into(">H", body, at + 1, subclasses[number(body, at + 1)])
        elif body[at] == _VIRTUAL and number(body, at + 1) in now_static:
            body[at] = _STATIC
    for index in file.having(HANDLE):
        kind, method = file.pool[index][1], number(file.pool[index], 2)
        if kind == _VIRTUAL_HANDLE and method in now_static:
            file.pool[index] = pack(">2BH", HANDLE, _STATIC_HANDLE, method)
