"""Draws maps as overlapping shapes, and writes them as UDMF with a sidecar of lights."""
