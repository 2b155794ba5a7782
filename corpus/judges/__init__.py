"""Machine judges: programs that give each markable's labels a probability.

To add one, write a module with the functions of `interface.Judge` and list it in `registry.JUDGES`.
`corpus.predictions` runs the judges and stores what they say, and `pooling` makes one voice of it.
"""
