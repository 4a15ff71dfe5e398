"""Watches: what is new to each, and what is therefore due. `operate.delivery` sends it."""
