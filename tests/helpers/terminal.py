"""A command in a pseudo-terminal of 80 columns."""

import warnings

import pexpect
import pyte

ROW_COUNT = 40
COLUMN_COUNT = 80


class Terminal:
    def __init__(self, workspace, command, timeout_seconds):
        with warnings.catch_warnings():
            # The test server has threads, and the child calls exec() immediately after the fork.
            warnings.filterwarnings("ignore", ".*use of forkpty", DeprecationWarning)
            self.child = pexpect.spawn(
                str(command[0]),
                command[1:],
                cwd=workspace.root,
                env=workspace.env,
                encoding="utf-8",
                dimensions=(ROW_COUNT, COLUMN_COUNT),
                timeout=timeout_seconds,
            )
        self.child.ptyproc.delayafterclose = 0.01
        self.raw_output = ""
        self.child.logfile_read = self

    def write(self, text):
        self.raw_output += text

    def flush(self):
        pass

    def expect(self, text):
        self.child.expect_exact(text)

    def press(self, keys):
        self.child.send(keys)

    def finish(self):
        """Wait for the command to exit, and return its exit code."""
        self.child.expect(pexpect.EOF)
        self.child.wait()
        self.child.close()
        return self.child.exitstatus

    def close(self):
        self.child.close(force=True)

    @property
    def screen(self):
        screen = pyte.Screen(COLUMN_COUNT, ROW_COUNT)
        pyte.Stream(screen).feed(self.raw_output)
        return "\n".join(line.rstrip() for line in screen.display).rstrip()
