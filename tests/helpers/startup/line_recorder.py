"""Records the executed lines of every Python process in one shared memory map.

coverage.py saves its data when a process exits, but workers end by SIGKILL or `os._exit`.
The map has a block of MAX_LINE_COUNT bytes for each source file.
"""

import mmap
import sys

DIRECTORY_VARIABLE = "TEST_COVERAGE_DIRECTORY"
MAX_LINE_COUNT = 1024
TOOL_ID = 4  # not one that a debugger, a profiler or coverage.py reserves


def start_recording(directory):
    with open(f"{directory}/paths", encoding="utf-8") as file:
        paths = file.read().splitlines()
    offsets = {path: index * MAX_LINE_COUNT for index, path in enumerate(paths)}
    with open(f"{directory}/lines", "r+b") as file:
        line_flags = mmap.mmap(file.fileno(), 0, trackfd=False)

    def record_line(code, line_number, disable=sys.monitoring.DISABLE):
        if code.co_filename in offsets:
            line_flags[offsets[code.co_filename] + line_number] = 1
        return disable

    sys.monitoring.use_tool_id(TOOL_ID, "line recorder")
    sys.monitoring.register_callback(TOOL_ID, sys.monitoring.events.LINE, record_line)
    sys.monitoring.set_events(TOOL_ID, sys.monitoring.events.LINE)
