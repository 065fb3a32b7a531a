"""Judging from the reference: a game is right if the reference could have played it.

Once for a spec, `exploring` finds the games worth playing and `store` keeps them. For each
program, `judging` plays those games, and asks `search` for luck that explains any that differ.
"""
