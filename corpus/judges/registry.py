from corpus.judges import language_model, resolver
from corpus.judges.interface import Judge

# The judges that the site runs itself. Each judges every project that it has a scope for.
JUDGES: list[Judge] = [resolver, language_model]
