"""Everything between the tracker, the buttons and the phones on one side, and the scorer on the other.

The code here is deterministic and single-threaded. It takes the time as an argument, and never sleeps
or touches a device, a thread or a database. `evening.Evening` is the object that the station drives.
"""
