"""The dashboard's figures. A worker computes them, and pages only read them."""
