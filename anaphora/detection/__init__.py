"""Find the markables of documents that have none."""

from anaphora.detection.base import DetectionError, Detector
from anaphora.detection.registry import DETECTORS, detect

__all__ = ["DETECTORS", "DetectionError", "Detector", "detect"]
