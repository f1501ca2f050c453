"""The search of the states that Pac-Man can bring about, which `check` and the good bot share.

`places` spreads his graph out into tiles, and `states` numbers what keys, switches and pellets have done to the gates.
`reach` searches all states at once, but knows no clock. `routes` follows one Pac-Man, with the clock running.
"""
