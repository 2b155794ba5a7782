"""The players' side: training, the games, and the routing that feeds them."""
