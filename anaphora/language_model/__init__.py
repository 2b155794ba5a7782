"""A language model as a judge: what it is shown, what it may reply, and how it is reached.

Only `client` imports the OpenAI library, which is slow to load.
"""
