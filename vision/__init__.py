"""Pictures in, readings out; timed frames in, throws out. Knows no game and no device."""
