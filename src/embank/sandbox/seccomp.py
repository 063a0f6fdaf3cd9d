"""seccomp: a process computes, uses files and starts threads, and can do nothing else."""

import ctypes
import errno
import os
import struct
import tempfile

from .linux import PR_SET_NO_NEW_PRIVS, PR_SET_SECCOMP, prctl

_ALLOWED = """
    read write readv writev pread64 pwrite64 close close_range lseek dup dup2 dup3 pipe pipe2
    stat fstat lstat newfstatat statx statfs fstatfs access faccessat faccessat2 getdents getdents64
    readlink readlinkat getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat rename
    renameat renameat2 ftruncate fsync fdatasync sendfile poll ppoll select pselect6
    brk mmap munmap mremap mprotect madvise msync mbind get_mempolicy membarrier
    futex set_robust_list set_tid_address rseq sched_yield sched_getaffinity getcpu arch_prctl
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack restart_syscall alarm setitimer pause
    clock_gettime clock_getres clock_nanosleep nanosleep gettimeofday time times getrusage
    getpid getppid gettid getuid geteuid getgid getegid getrlimit getrandom uname sysinfo
    exit exit_group
"""
# Landlock does not guard these. Copying a file calls them, so they succeed and do nothing.
_IGNORED = "chmod fchmod fchmodat utimensat flock"
_UNKNOWN = "clone3 openat2"  # their flags cannot be inspected; libc then uses the older call
_UNSUPPORTED = "listxattr llistxattr flistxattr"
_CLONE_THREAD = 0x10000
_FILTER_MODE = 2


class Filter:
    """Compiled once; each student process then loads it."""

    def __init__(self) -> None:
        import fcntl
        import termios

        import pyseccomp as seccomp
        from pyseccomp import ALLOW, EQ, ERRNO, MASKED_EQ, Arg

        rules = seccomp.SyscallFilter(ERRNO(errno.EPERM))
        for names, action in (
            (_ALLOWED, ALLOW),
            (_IGNORED, ERRNO(0)),
            (_UNKNOWN, ERRNO(errno.ENOSYS)),
            (_UNSUPPORTED, ERRNO(errno.ENOTSUP)),
        ):
            for name in names.split():
                if seccomp.resolve_syscall(seccomp.Arch.NATIVE, name) != -1:
                    rules.add_rule(action, name)
        rules.add_rule(ALLOW, "clone", Arg(0, MASKED_EQ, _CLONE_THREAD, _CLONE_THREAD))
        rules.add_rule(ALLOW, "prlimit64", Arg(0, EQ, 0), Arg(2, EQ, 0))
        # Not F_SETOWN, which aims a signal at another process.
        for command in ("GETFD", "SETFD", "GETFL", "SETFL", "DUPFD", "DUPFD_CLOEXEC"):
            rules.add_rule(ALLOW, "fcntl", Arg(1, EQ, getattr(fcntl, f"F_{command}")))
        # SQLite locks its file. Like flock, that succeeds and does nothing.
        rules.add_rule(ERRNO(0), "fcntl", Arg(1, EQ, fcntl.F_SETLK))
        for request in (termios.TCGETS, termios.FIOCLEX, termios.FIONCLEX, termios.FIONBIO):
            rules.add_rule(ALLOW, "ioctl", Arg(1, EQ, request))
        # Before its third version, Landlock lets a file that is opened for reading be emptied.
        for name, position in (("open", 1), ("openat", 2)):
            rules.add_rule(ALLOW, name, Arg(position, MASKED_EQ, os.O_TRUNC, 0))
            for mode in (os.O_WRONLY, os.O_RDWR):
                rules.add_rule(ALLOW, name, Arg(position, MASKED_EQ, os.O_ACCMODE, mode))
        with tempfile.TemporaryFile() as file:
            rules.export_bpf(file)
            file.seek(0)
            code = file.read()
        self._code = ctypes.create_string_buffer(code, len(code))
        header = struct.pack("HP", len(code) // 8, ctypes.addressof(self._code))
        self._program = ctypes.create_string_buffer(header)

    def enter(self) -> None:
        prctl(PR_SET_NO_NEW_PRIVS, 1)
        prctl(PR_SET_SECCOMP, _FILTER_MODE, ctypes.addressof(self._program))
