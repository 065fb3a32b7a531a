"""docker.py [--no-landlock] COMMAND...: runs a command as Docker's default profile would.

Namespaces, mounts and turning address randomisation off are refused, and root cannot look into
other users' processes.
"""

import ctypes
import errno
import os
import sys

import pyseccomp
from pyseccomp import ALLOW, ERRNO, MASKED_EQ, Arg

NEW_MOUNTS, NEW_USERS, FIXED_ADDRESSES = 1 << 17, 1 << 28, 1 << 18
DROP_CAPABILITY, READ_ANYTHING, TRACE, ADMINISTER, RAISE_LIMITS = 24, 2, 19, 21, 24

command = sys.argv[1:]
absent = ["clone3"]
if command[0] == "--no-landlock":
    del command[0]
    absent.append("landlock_create_ruleset")

for capability in (READ_ANYTHING, TRACE, ADMINISTER, RAISE_LIMITS):
    ctypes.CDLL(None).prctl(DROP_CAPABILITY, capability, 0, 0, 0)
calls = pyseccomp.SyscallFilter(ALLOW)
for name in absent:
    calls.add_rule(ERRNO(errno.ENOSYS), name)
for name in ("mount", "pivot_root", "setns", "umount2", "unshare"):
    calls.add_rule(ERRNO(errno.EPERM), name)
for flag in (NEW_MOUNTS, NEW_USERS):
    calls.add_rule(ERRNO(errno.EPERM), "clone", Arg(0, MASKED_EQ, flag, flag))
calls.add_rule(ERRNO(errno.EPERM), "personality", Arg(0, pyseccomp.EQ, FIXED_ADDRESSES))
calls.load()
os.execvp(command[0], command)
