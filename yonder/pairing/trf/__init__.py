"""FIDE's Tournament Report File, for individual events."""

from yonder.pairing.trf.file import BadFile, File, Particulars, Person
from yonder.pairing.trf.reading import read
from yonder.pairing.trf.writing import write

__all__ = ["BadFile", "File", "Particulars", "Person", "read", "write"]
