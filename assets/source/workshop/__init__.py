"""Pixel art, sound synthesis and map building for Shrapnel."""
