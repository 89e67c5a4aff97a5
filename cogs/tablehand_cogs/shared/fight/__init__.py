"""/fight: order, rounds and conditions, for every system."""
