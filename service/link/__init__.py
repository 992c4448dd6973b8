"""Stations that talk to a broker: the tables of one Bunco party, and events for home automation."""
