"""The command line: each module holds the one command of its name."""
