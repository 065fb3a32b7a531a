"""What a submission may use. Every default is far above what a real assignment needs."""

from typing import Annotated

from msgspec import Meta, Struct

Seconds = Annotated[float, Meta(gt=0)]
Amount = Annotated[int, Meta(gt=0)]

KB = 1024
MB = 1024 * KB


class Limits(Struct, frozen=True, forbid_unknown_fields=True):
    """Limits on one run of a program, on its build, and on what is handed in."""

    cpu_seconds: Seconds = 2
    idle_seconds: Seconds = 2  # asleep, but not waiting for input
    wall_seconds: Seconds = 60  # only a backstop, so that a busy machine changes no grade
    memory_mb: Amount = 512
    processes: Amount = 64
    output_kb: Amount = 256  # between two inputs
    total_output_kb: Amount = 4096
    file_mb: Amount = 16
    disk_mb: Amount = 256  # all the files that a submission writes
    judging_seconds: Seconds = 30  # of the grader's own processor time, for one program
    compile_seconds: Seconds = 30
    compile_memory_mb: Amount = 2048
    submission_mb: Amount = 50
    submission_files: Amount = 2000
    archive_depth: Amount = 3
    programs: Amount = 40
