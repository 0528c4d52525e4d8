"""Makes Wine's serial ports do as Windows does. Python under Wine loads this at its start.

On Windows a read that times out succeeds with no bytes. In Wine 8 it fails, and so looks like a
pulled cable.
"""

from serial import win32

ERROR_TIMEOUT = 1460
wines_own = win32.GetOverlappedResult


def overlapped_result(*arguments):
    return wines_own(*arguments) or win32.GetLastError() == ERROR_TIMEOUT


win32.GetOverlappedResult = overlapped_result
