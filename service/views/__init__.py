"""Turns a game into what pages show. Changes nothing, and knows no particular game."""
