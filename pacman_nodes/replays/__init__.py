"""Recordings of what was seen in a game. They hold no code and no inputs, so they play without their levels."""
