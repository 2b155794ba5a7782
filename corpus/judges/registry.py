from corpus.judges import resolver
from corpus.judges.interface import Judge

# The judges that the site runs itself. Each judges every project that it has a scope for.
JUDGES: list[Judge] = [resolver]
