"""The Windows equivalents of process groups, inherited file descriptors and poll()."""

import sys

assert sys.platform == "win32"

import _winapi
import ctypes
import msvcrt
import os
import subprocess
import time
from typing import Any

PIPE_BUFFER_BYTES = 2**16
POLL_INTERVAL_SECONDS = 0.001
JOB_OBJECT_EXTENDED_LIMIT_INFORMATION = 9
JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE = 0x2000
PROCESS_SET_QUOTA_AND_TERMINATE = 0x0101

kernel32 = ctypes.WinDLL("kernel32")
kernel32.CreateJobObjectW.restype = ctypes.c_void_p


class JobObject:
    """Its processes and their descendants are killed when it is closed or the host exits."""

    def __init__(self) -> None:
        self.handle = ctypes.c_void_p(kernel32.CreateJobObjectW(None, None))
        # The structure JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only LimitFlags is set.
        limits = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
        limits[4] = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        kernel32.SetInformationJobObject(
            self.handle, JOB_OBJECT_EXTENDED_LIMIT_INFORMATION, limits, ctypes.sizeof(limits)
        )

    def add_process(self, pid: int) -> None:
        process_handle = _winapi.OpenProcess(PROCESS_SET_QUOTA_AND_TERMINATE, False, pid)
        kernel32.AssignProcessToJobObject(self.handle, ctypes.c_void_p(process_handle))
        _winapi.CloseHandle(process_handle)

    def close(self) -> None:
        kernel32.CloseHandle(self.handle)


def create_pipe() -> tuple[int, int]:
    """Create a pipe like `os.pipe`, but with a larger buffer."""
    reader, writer = _winapi.CreatePipe(None, PIPE_BUFFER_BYTES)
    return msvcrt.open_osfhandle(reader, os.O_RDONLY), msvcrt.open_osfhandle(writer, os.O_WRONLY)


def prepare_inheritance(
    descriptors: list[int], has_terminal: bool
) -> tuple[list[int], dict[str, Any]]:
    """Return inheritable handles for `descriptors`, and the Popen options that pass them on."""
    handles = [msvcrt.get_osfhandle(descriptor) for descriptor in descriptors]
    for handle in handles:
        os.set_handle_inheritable(handle, True)
    return handles, {
        "startupinfo": subprocess.STARTUPINFO(lpAttributeList={"handle_list": handles}),
        "creationflags": 0 if has_terminal else subprocess.CREATE_NEW_PROCESS_GROUP,
    }


def wait_for_readable(pipes: list[int], timeout_seconds: float) -> list[int]:
    deadline = time.monotonic() + timeout_seconds
    while not (ready_pipes := [*filter(_is_readable, pipes)]) and time.monotonic() < deadline:
        time.sleep(POLL_INTERVAL_SECONDS)
    return ready_pipes


def _is_readable(pipe: int) -> bool:
    try:
        return bool(_winapi.PeekNamedPipe(msvcrt.get_osfhandle(pipe))[0])
    except BrokenPipeError:  # EOF
        return True
