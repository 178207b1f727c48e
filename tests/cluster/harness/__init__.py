"""Tests netopsy against a real cluster. ../README.md describes how."""
