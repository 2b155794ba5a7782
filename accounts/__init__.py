"""Who is here: players, guests, paid workers and curators."""
