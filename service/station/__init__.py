"""The running station: one writer joins camera, buttons and requests to the referee and the journal."""
