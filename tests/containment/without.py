"""without.py CALL,CALL COMMAND...: runs a command as if the kernel lacked those system calls."""

import errno
import os
import sys

import pyseccomp

calls = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
for name in sys.argv[1].split(","):
    calls.add_rule(pyseccomp.ERRNO(errno.ENOSYS), name)
calls.load()
os.execvp(sys.argv[2], sys.argv[2:])
