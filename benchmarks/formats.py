"""CPU time to read and write CoNLL-U with coreference, beside udapi in the same process.

python -m benchmarks.formats CONLLU_FILE...
"""

from __future__ import annotations

import argparse
import gc
import io
import time
from collections.abc import Callable
from pathlib import Path

from udapi.block.write.conllu import Conllu
from udapi.core.document import Document as UdapiDocument

from anaphora.formats import FORMATS, read_documents, write_records


def best_of_three(work: Callable[[], object]) -> float:
    times = []
    for _ in range(3):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def udapi_read(path: Path) -> UdapiDocument:
    document = UdapiDocument(str(path))
    len(document.coref_entities)  # read on first use
    return document


def udapi_write(document: UdapiDocument) -> None:
    Conllu(filehandle=io.StringIO()).apply_on_document(document)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="+", type=Path)
    files = parser.parse_args().files
    ours = [document for path in files for document in read_documents(path)]
    theirs = []
    for path in files:
        gc.freeze()
        theirs.append(udapi_read(path))
    # udapi collects garbage after each file, and should not pay for what is kept here.
    gc.freeze()
    print(f"{sum(len(document.tokens) for document in ours):,} tokens")
    timings = {
        "read": best_of_three(lambda: [len(list(read_documents(path))) for path in files]),
        "read, udapi": best_of_three(lambda: [len(udapi_read(path)) for path in files]),
        "write corefud, udapi": best_of_three(lambda: [udapi_write(d) for d in theirs]),
    }
    for format in FORMATS:
        timings[f"write {format}"] = best_of_three(lambda f=format: list(write_records(ours, f)))
    for name, seconds in timings.items():
        print(f"{name:22}{seconds:7.3f} s")


if __name__ == "__main__":
    main()
