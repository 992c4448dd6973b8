"""What makes a Pi an appliance: watchdog, voice, hotspot, date, shutdown and self-diagnosis."""
